#include "tools/grade/submissions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "model/assembler/assembler.hpp"
#include "model/support/errors.hpp"
#include "model/support/files.hpp"
#include "model/support/text.hpp"

namespace lc3::grade {
namespace {

namespace fs = std::filesystem;

constexpr unsigned deepest_folder = 8;

struct Folder {
  /// A link could show a student a file that is not theirs. Names that start with a dot or with
  /// __MACOSX are what archives and editors leave behind.
  explicit Folder(const fs::path& path) {
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(path, unreadable)) {
      const std::string name = entry.path().filename().string();
      if (entry.is_symlink(unreadable) || name.starts_with('.') || name == "__MACOSX") continue;
      if (entry.is_directory(unreadable)) folders.insert(entry.path());
      if (entry.is_regular_file(unreadable)) files.insert(entry.path());
    }
  }

  /// Its sources, or for want of any, its object files.
  std::vector<std::string> programs() const {
    std::vector<std::string> found;
    for (const char* extension : {".ASM", ".OBJ", ".BIN", ".HEX"}) {
      for (const fs::path& file : files) {
        if (to_upper(file.extension().string()) == extension) found.push_back(file.string());
      }
      if (!found.empty()) break;
    }
    return found;
  }

  std::optional<std::string> named(const std::string& name) const {
    const auto found = std::ranges::find(files, to_upper(name), [](const fs::path& file) {
      return to_upper(file.filename().string());
    });
    return found == files.end() ? std::nullopt : std::optional(found->string());
  }

  std::set<fs::path> files, folders;
};

/// A class's files all start at one address, and the files of one program at different ones.
bool are_one_program(const std::vector<std::string>& files) {
  std::set<Word> origins;
  try {
    return std::ranges::all_of(files, [&](const std::string& file) {
      const Image image = outline_of(read_file(file, max_file_bytes), file);
      return !image.blocks.empty() && origins.insert(image.blocks.front().origin).second;
    });
  } catch (const FileError&) {
    return false;
  }
}

void search(const fs::path& path, const std::vector<std::string>& wanted, unsigned depth,
            std::vector<Submission>& found) {
  const Folder folder(path);
  const std::size_t before = found.size();
  const std::vector<std::string> programs = folder.programs();
  Submission whole{path.string(), programs};
  if (!wanted.empty()) {
    whole.files.clear();
    for (const std::string& name : wanted)
      whole.files.push_back(
          folder.named(name).value_or(fmt::format("{}/{} (missing)", whole.name, name)));
  }
  const auto has = [&](const std::string& name) { return folder.named(name).has_value(); };
  if (wanted.empty() ? programs.size() > 1 && are_one_program(programs)
                     : std::ranges::any_of(wanted, has)) {
    found.push_back(whole);
    return;
  }
  for (const std::string& file : programs) found.push_back({file, {file}});
  for (const fs::path& inner : folder.folders) {
    const std::size_t others = found.size();
    if (depth < deepest_folder) search(inner, wanted, depth + 1, found);
    // In a folder of folders, one who has handed in nothing that runs still gets a row.
    if (found.size() == others && depth == 0 && programs.empty())
      found.push_back({inner.string(), {}});
  }
  if (found.size() == before && depth == 0) found.push_back({path.string(), {}});
  if (found.size() > max_submissions)
    throw UsageError(fmt::format("there are more than {} submissions", max_submissions));
}

}  // namespace

std::vector<Submission> find_submissions(std::span<const std::string> paths,
                                         const std::vector<std::string>& wanted) {
  std::vector<Submission> found;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      search(path, wanted, 0, found);
    } else {
      found.push_back({path, {path}});
    }
  }
  return found;
}

}  // namespace lc3::grade
