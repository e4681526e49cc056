#include "model/pipeline/pipeline_engine.hpp"

#include <cstdlib>
#include <utility>

#include "model/pipeline/processor.hpp"

// The library's own main() refers to this. Our programs have theirs, so it is never called.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) { std::abort(); }

namespace lc3 {

Stop PipelineEngine::run(Limits limits, Observer* observer) {
  // Never destroyed: the kernel does not allow a module to go while it lives.
  static auto* const processor = new Processor("lc3");

  context_.limits = limits;
  context_.observer = observer;
  context_.stop = context_.barrier();
  if (context_.stop == Stop::none) processor->run(context_);
  if (context_.observer_error) std::rethrow_exception(std::exchange(context_.observer_error, {}));
  return context_.stop;
}

}  // namespace lc3
