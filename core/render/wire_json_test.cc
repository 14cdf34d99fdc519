#include <random>
#include <string>

#include "apimeta/v1/job.pb.h"
#include "core/base/text.h"
#include "core/render/json_line.h"
#include "google/protobuf/json/json.h"
#include "gtest/gtest.h"

namespace apimeta::render {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string ByProtobuf(const Message& message) {
  std::string json;
  EXPECT_TRUE(google::protobuf::json::MessageToJsonString(message, &json).ok());
  return Printable(json);
}

// It fails on a kind of field that it does not know, and that the printer then does not either.
void Fill(Message& message, std::mt19937& random, int depth) {
  const auto& of = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    const bool is_list = field->is_repeated();
    // The order of a map's entries is not fixed.
    for (unsigned n = random() % (is_list && !field->is_map() ? 3 : 2); n > 0; --n) {
      const int number = static_cast<int>(random() % 9) - 2;
      const std::string text = std::string(random() % 40, 'a') + (number > 2 ? "\"<é>\n" : "");
      switch (field->type()) {
        case FieldDescriptor::TYPE_MESSAGE:
          if (depth < 5)
            Fill(is_list ? *of.AddMessage(&message, field) : *of.MutableMessage(&message, field),
                 random, depth + 1);
          break;
        case FieldDescriptor::TYPE_STRING:
        case FieldDescriptor::TYPE_BYTES:
          is_list ? of.AddString(&message, field, text) : of.SetString(&message, field, text);
          break;
        case FieldDescriptor::TYPE_INT32:
          is_list ? of.AddInt32(&message, field, number) : of.SetInt32(&message, field, number);
          break;
        case FieldDescriptor::TYPE_INT64:
          is_list ? of.AddInt64(&message, field, number) : of.SetInt64(&message, field, number);
          break;
        case FieldDescriptor::TYPE_ENUM:
          is_list ? of.AddEnumValue(&message, field, number)
                  : of.SetEnumValue(&message, field, number);
          break;
        case FieldDescriptor::TYPE_BOOL:
          of.SetBool(&message, field, number > 0);
          break;
        case FieldDescriptor::TYPE_DOUBLE:
          of.SetDouble(&message, field, number / 3.0);
          break;
        default:
          FAIL() << field->full_name();
      }
    }
  }
}

TEST(WireJson, WritesAnyBatchAsProtobufDoes) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    v1::JobBatch batch;
    Fill(batch, random, 0);
    ASSERT_EQ(JsonOf(batch), ByProtobuf(batch)) << seed;
  }
}

TEST(WireJson, EscapesEveryCharacterAsProtobufDoes) {
  for (char32_t first = 0; first < 0x110000; first += 0x100) {
    if (first >= 0xd800 && first < 0xe000) continue;
    std::string text;
    for (char32_t code = first; code < first + 0x100; ++code) {
      const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
      text += static_cast<char>(more == 0 ? code : (0xff80 >> more) | (code >> (6 * more)));
      for (int i = more; i-- > 0;) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
      if (first == 0) text.append(33, 'a');
    }
    v1::Node node;
    node.set_name(text);
    ASSERT_EQ(JsonOf(node), ByProtobuf(node)) << static_cast<int>(first);
  }
}

}  // namespace

}  // namespace apimeta::render
