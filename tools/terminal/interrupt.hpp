// Ctrl-C as a flag that a run looks at, so that it can stop cleanly and write its reports.
#pragma once

#include <chrono>
#include <optional>

namespace lc3 {

/// From now on SIGINT, SIGTERM, SIGHUP, SIGXCPU and SIGPIPE only set the flag, and a file that
/// grows too large is an error. A signal that the parent ignores, as nohup does, stays ignored.
void catch_interrupts();
/// If a SIGPIPE has been caught, lets it end the process, as the shell expects.
void die_of_broken_pipe();
/// The same for SIGINT alone, where it means "back to the prompt".
void catch_ctrl_c();
bool interrupted();
void clear_interrupt();

/// Sleeps until `fd` can be read, the timeout passes or a signal arrives; true in the first case.
/// It never sleeps through an interrupt, however shortly before the call that came.
bool sleep_until_readable(std::optional<int> fd, std::optional<std::chrono::microseconds> timeout);

}  // namespace lc3
