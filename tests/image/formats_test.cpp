// Object and symbol files, against bytes written out by hand.
#include <gmock/gmock.h>

#include "model/image/classic_object.hpp"
#include "model/image/lc3tools_object.hpp"
#include "model/image/symbol_file.hpp"
#include "model/support/errors.hpp"

namespace lc3 {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;
using testing::StartsWith;
using testing::ThrowsMessage;

constexpr const char* lc3tools_header = "\x1C\x30\x15\xC0\x01\x01\x01";

std::string record(Word value, bool origin, const std::string& text) {
  return std::string{static_cast<char>(value),
                     static_cast<char>(value >> 8),
                     static_cast<char>(origin),
                     static_cast<char>(text.size()),
                     0,
                     0,
                     0} +
         text;
}

void expect_refused(decltype(read_classic_object) read, const std::string& bytes,
                    const std::string& cause) {
  EXPECT_THAT([&] { read(bytes, "t.obj"); },
              ThrowsMessage<FileError>(StartsWith("t.obj: error: " + cause)));
}

TEST(ClassicObject, is_an_origin_and_words_big_endian) {
  const Block block{0x3000, {0xE002, 0x00FF}};
  const std::string bytes = "\x30\x00\xE0\x02\x00\xFF"s;
  EXPECT_EQ(write_classic_object(block), bytes);
  EXPECT_THAT(read_classic_object(bytes, "t.obj").blocks, ElementsAre(block));
}

TEST(ClassicObject, may_reach_the_last_address_but_not_pass_it) {
  EXPECT_THAT(read_classic_object("\xFF\xFF\x12\x34", "t.obj").blocks,
              ElementsAre(Block{0xFFFF, {0x1234}}));
  expect_refused(read_classic_object, "\xFF\xFF\x12\x34\x56\x78", "too large: 2 words from xFFFF");
}

TEST(ClassicObject, empty_or_odd_is_refused) {
  expect_refused(read_classic_object, "", "the file is empty");
  expect_refused(read_classic_object, "\x30\x00\xF0"s, "odd length (3)");
}

TEST(Lc3toolsObject, gives_blocks_and_one_span_for_each_line) {
  const Image image = read_lc3tools_object(
      lc3tools_header + record(0x3000, true, ".ORIG x3000") + record(0xF021, false, "OUT") +
          record(0xF021, false, "OUT") + record('a', false, "a") +
          record(0, false, ".STRINGZ \"a\"") + record(0x4000, true, ".ORIG x4000") +
          record(0, false, ".blkw 2") + record(0, false, ".blkw 2"),
      "t.obj");
  EXPECT_THAT(image.blocks,
              ElementsAre(Block{0x3000, {0xF021, 0xF021, 'a', 0}}, Block{0x4000, {0, 0}}));
  EXPECT_THAT(image.source, ElementsAre("OUT", "OUT", ".STRINGZ \"a\"", ".blkw 2"));
  EXPECT_THAT(image.spans, ElementsAre(FieldsAre(0x3000, 1, 1, WordKind::unknown),
                                       FieldsAre(0x3001, 1, 2, WordKind::unknown),
                                       FieldsAre(0x3002, 2, 3, WordKind::unknown),
                                       FieldsAre(0x4000, 2, 4, WordKind::unknown)));
  EXPECT_EQ(image.edition, Edition::third);
}

TEST(Lc3toolsObject, carries_our_source_and_edition) {
  Image image;
  image.blocks = {{0x3000, {'a', 0}}, {0x0180, {0x3000}}};
  image.source = {"; unused", "A .STRINGZ \"a\"", ".FILL A"};
  image.spans = {{0x3000, 2, 2}, {0x0180, 1, 3}};
  image.edition = Edition::second;
  const std::string bytes = write_lc3tools_object(image);
  EXPECT_EQ(bytes, lc3tools_header + record(0x3000, true, ".ORIG x3000 ; lc3pipe v1: --isa 2") +
                       record('a', false, image.source[1]) + record(0, false, "") +
                       record(0x0180, true, ".ORIG x0180") + record(0x3000, false, ".FILL A"));
  const Image back = read_lc3tools_object(bytes, "t.obj");
  EXPECT_EQ(back.edition, Edition::second);
  EXPECT_THAT(back.spans, ElementsAre(FieldsAre(0x3000, 2, 1, WordKind::unknown),
                                      FieldsAre(0x0180, 1, 2, WordKind::unknown)));
}

TEST(Lc3toolsObject, damage_is_named) {
  const std::string whole = lc3tools_header + record(0xFFFF, true, ".ORIG");
  for (std::size_t size = 5; size < whole.size(); ++size) {
    expect_refused(read_lc3tools_object, whole.substr(0, size), "this lc3tools object file is cut");
  }
  expect_refused(read_lc3tools_object, "\x1C\x30\x15\xC0\x01\x02\x01", "an unknown version");
  expect_refused(read_lc3tools_object, lc3tools_header + record(1, false, ""),
                 "this lc3tools object file has a word before any origin");
  expect_refused(read_lc3tools_object, whole + record(1, false, "") + record(2, false, ""),
                 "too large: the block at xFFFF");
}

TEST(SymbolFile, has_the_layout_of_lc3as_and_reads_back) {
  Image image;
  image.symbols = {{"Symbol", 0x3000}, {"A_NAME_LONGER_THAN_16", 0xABC}};
  image.edition = Edition::third;
  const std::string text = write_symbol_file(image);
  EXPECT_EQ(text,
            "// Symbol table\n"
            "// lc3pipe v1: --isa 3\n"
            "// Scope level 0:\n"
            "//\tSymbol Name       Page Address\n"
            "//\t----------------  ------------\n"
            "//\tSymbol            3000\n"
            "//\tA_NAME_LONGER_THAN_16  0ABC\n\n");
  Image back;
  std::vector<std::string> warnings;
  read_symbol_file(text, "t.sym", back, warnings);
  EXPECT_EQ(back.symbols, image.symbols);
  EXPECT_EQ(back.edition, Edition::third);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST(SymbolFile, takes_other_tools_rows_and_warns_once_of_the_rest) {
  Image image;
  std::vector<std::string> warnings;
  read_symbol_file("\xEF\xBB\xBF//\tA  30ff\r\n//\t$  3000\r\n3001\tB\r\nwhat\r\n//\tC  12345\r\n",
                   "t.sym", image, warnings);
  EXPECT_THAT(image.symbols, ElementsAre(Symbol{"A", 0x30FF}, Symbol{"B", 0x3001}));
  EXPECT_THAT(warnings, ElementsAre(StartsWith("t.sym:4: warning:")));
}

}  // namespace
}  // namespace lc3
