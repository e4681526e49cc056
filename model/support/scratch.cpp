#include "model/support/scratch.hpp"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

namespace lc3 {

ScratchFolder::ScratchFolder() {
  std::string name =
      std::filesystem::absolute(std::filesystem::temp_directory_path() / "lc3-XXXXXX");
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace lc3
