#include "model/os/system.hpp"

#include <fmt/format.h>

#include "model/loader/program.hpp"
#include "model/os/bundled.hpp"

namespace lc3 {
namespace {

Image to_image(const BundledSystem& system) {
  Image image{.path = system.path,
              .blocks = {{0, {system.words.begin(), system.words.end()}}},
              .source = {system.source.begin(), system.source.end()},
              .spans = {system.spans.begin(), system.spans.end()}};
  for (const auto& [name, address] : system.labels) image.symbols.push_back({name, address});
  return image;
}

}  // namespace

Image load_system(const std::string& path, Edition edition, std::vector<std::string>& warnings) {
  Image image = path.empty() ? to_image(edition == Edition::third ? third_edition_system
                                                                  : second_edition_system)
                             : load_image(path, warnings);
  if (image.edition && image.edition != edition) {
    warnings.push_back(fmt::format(
        "{}: warning: assembled for edition {}, but the program runs in edition {}; --isa chooses",
        path, static_cast<int>(*image.edition), static_cast<int>(edition)));
  }
  image.edition.reset();
  image.system = true;
  return image;
}

}  // namespace lc3
