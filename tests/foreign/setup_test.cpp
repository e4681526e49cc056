// A fault in the set-up gets its own message, and is never a verdict on the core.
#include "tests/foreign/examined.hpp"

namespace lc3 {
namespace {

using testing::HasSubstr;

struct Slip {
  std::string name;
  std::string core;
  std::string right, wrong;
  std::string message;
};

std::ostream& operator<<(std::ostream& out, const Slip& slip) { return out << slip.name; }

class SetUpFault : public testing::TestWithParam<Slip> {};

TEST_P(SetUpFault, is_named) {
  const Slip& slip = GetParam();
  const CoreFolder core(slip.core, {{slip.right, slip.wrong}});
  const CommandResult result = core.verify();
  EXPECT_EQ(result.status, 1) << result.out;
  EXPECT_THAT(result.err, HasSubstr(slip.message));
  EXPECT_THAT(result.err, HasSubstr("core.toml"));
  EXPECT_EQ(core.verdict().at("verdict"), "error");
}

std::vector<Slip> slips() {
  return {
      {"missing_file", "tiny_bus", "tiny.v", "tony.v", "did you mean tiny.v?"},
      {"unknown_key", "tiny_bus", "clock =", "clokc =", "did you mean clock?"},
      {"later_version", "tiny_bus", "", "version = 2\n", "version"},
      {"wrong_top", "tiny_bus", "top = \"tiny\"", "top = \"tini\"", "no module tini"},
      {"wrong_port", "tiny_bus", "Clk", "Clck", "did you mean Clk?"},
      {"wrong_array", "tiny_bus", "ram.words", "ram.wordz", "did you mean ram.words?"},
      {"wrong_signal", "tiny_snapshot", "state ==", "stat ==", "did you mean state?"},
      {"not_an_expression", "tiny_snapshot", "\"PC\"", "\"PC; initial $finish\"", "pc"},
      {"never_leaves_reset", "stepper_bus", "!rst_n", "rst_n", "write reset = \"!rst_n\""},
      {"never_started", "tiny_bus", "run = \"!Run\"", "inputs = { Run = 1 }", "never have started"},
      {"wrong_start", "piped_bus", "start = 0x0060", "start = 0", "write start = 0x0060"},
      {"aliased_start", "tiny_bus", "start = 0x0000", "start = 0x3000", "write start = 0x0000"},
      {"wrong_reset_and_start", "piped_bus", "\"rst\"\nstart = 0x0060", "\"!rst\"",
       "0x0060, and reset = \"rst\""},
      {"wrong_latency", "shared_bus", "latency = 2", "latency = 4", "write latency ="},
      {"backward_range", "tiny_bus", "[memory]", "[memory]\ndevice-ranges = [\"x20-x10\"]",
       "takes addresses and ranges"},
      {"start_on_a_device", "tiny_bus", "[memory]", "[memory]\ndevice-ranges = [\"x0\"]",
       "lies in memory.device-ranges"},
      {"wrong_bit", "tiny_bus", "!Run", "!bug[4]", "bug has no bit 4"},
      {"not_a_bit", "tiny_bus", "!Run", "!bug[1:0]", "or one bit of it"},
      {"wrong_folder", "tiny_bus", "", "readmem-folder = \"nowhere\"\n", "no folder"},
      {"early_valid", "piped_retirement", "\"wb_valid\"", "\"mem_valid\"", "1 cycle early"},
  };
}

INSTANTIATE_TEST_SUITE_P(Foreign, SetUpFault, testing::ValuesIn(slips()),
                         [](const auto& test) { return test.param.name; });

TEST(Description, that_differs_by_a_quirk_is_told_so) {
  const CoreFolder core("piped_bus", {{"lea-sets-nzp = false", "lea-sets-nzp = true"}});
  EXPECT_THAT(core.verify({"--random", "0"}).err, HasSubstr("quirks.lea-sets-nzp = false"));
}

TEST(Description, of_a_core_that_lacks_its_microcode_names_the_file) {
  const CoreFolder core("tiny_bus");
  core.write("my core/tiny.v", R"(module tiny(input Clk, Run); store ram(); endmodule
    module store; reg [15:0] words[0:255], rom[0:3]; initial $readmemb("rom.txt", rom); endmodule)");
  const CommandResult result = core.verify();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("rom.txt"));
}

TEST(Description, may_be_saved_on_windows) {
  const CoreFolder core("tiny_bus", {{"", "\xEF\xBB\xBF\r\n"}, {"clock = ", "CLOCK\t=\t"}});
  EXPECT_EQ(core.verify({"--random", "0"}).status, 0);
}

}  // namespace
}  // namespace lc3
