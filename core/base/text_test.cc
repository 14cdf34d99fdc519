#include "core/base/text.h"

#include "gtest/gtest.h"

namespace apimeta {
namespace {

TEST(CutText, StopsAtACharacterBorder) {
  EXPECT_EQ(CutText("aé😀", 2), "a");
  EXPECT_EQ(CutText("aé😀", 6), "aé");
  EXPECT_EQ(CutText("aé😀", 7), "aé😀");
}

TEST(Printable, EscapesWhatATerminalWouldActOn) {
  EXPECT_EQ(Printable("é\x1b[2J\n\xC2\x9B\xFF"), "é\\u001b[2J\\u000a\\u009b\\xff");
}

TEST(PercentEscape, EscapesItsOwnSign) { EXPECT_EQ(PercentEscape("a/b%2F", "/"), "a%2Fb%252F"); }

}  // namespace
}  // namespace apimeta
