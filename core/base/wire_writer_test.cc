#include "core/base/wire_writer.h"

#include "apimeta/v1/job.pb.h"
#include "gtest/gtest.h"

namespace apimeta {
namespace {

TEST(WireWriter, WritesWhatProtobufWouldAtEachWidthOfALength) {
  for (const size_t length : {0, 1, 125, 126, 127, 128, 16380, 16381, 16384, 3 << 20}) {
    v1::Node node;
    node.mutable_location()->set_pointer(std::string(length, 'p'));
    node.set_position(length);
    node.add_enum_values("");
    node.add_enum_values("b");
    node.mutable_primary_key_guess()->set_score(0.5);

    WireWriter writer;
    writer.Text(v1::Node::kNameFieldNumber, "");
    const size_t location = writer.Open(v1::Node::kLocationFieldNumber);
    writer.Text(v1::Location::kPointerFieldNumber, node.location().pointer());
    writer.Close(location);
    writer.Number(v1::Node::kPositionFieldNumber, length);
    writer.Elements(v1::Node::kEnumValuesFieldNumber, node.enum_values());
    writer.Message(v1::Node::kPrimaryKeyGuessFieldNumber, node.primary_key_guess());
    EXPECT_TRUE(writer.bytes() == node.SerializeAsString()) << length;
  }
}

TEST(WireHeader, WrapsAndUnwrapsAMessage) {
  v1::JobBatch batch;
  batch.mutable_catalog()->add_nodes()->set_id(std::string(200, 'i'));
  const std::string inner = batch.catalog().SerializeAsString();
  EXPECT_EQ(WireHeader(v1::JobBatch::kCatalogFieldNumber, inner.size()) + inner,
            batch.SerializeAsString());
  EXPECT_EQ(WithoutWireHeader(batch.SerializeAsString()), inner);
}

}  // namespace
}  // namespace apimeta
