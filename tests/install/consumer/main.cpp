// Steps the installed golden model through a program, printing each address and then the output.
#include <iostream>
#include <lc3pipe/golden.hpp>

int main(int argc, char** argv) {
  lc3::Golden golden = lc3::Golden::from_files({argv + 1, argv + argc});
  while (const auto event = golden.step()) std::cout << std::hex << event->pc << '\n';
  std::cout << golden.output();
  return golden.stop() == lc3::Stop::halt ? 0 : 1;
}
