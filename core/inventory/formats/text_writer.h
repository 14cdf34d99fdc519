#ifndef APIMETA_CORE_INVENTORY_FORMATS_TEXT_WRITER_H_
#define APIMETA_CORE_INVENTORY_FORMATS_TEXT_WRITER_H_

#include <string_view>

#include "core/base/text.h"
#include "core/inventory/writer.h"
#include "core/render/text_sink.h"

namespace apimeta::inventory {

// A format whose output is the `text` of the batches.
class TextWriter : public Writer, protected render::TextSink {
 public:
  explicit TextWriter(Batches& batches) : batches_(batches) {}

  void Flush() final { Drain(); }

 private:
  void Take(std::string_view text) final {
    while (!text.empty()) {
      const std::string_view piece = CutText(text, kBatchBytes / 8);
      batches_.RoomFor(piece.size()).mutable_text()->append(piece);
      text.remove_prefix(piece.size());
    }
  }

  Batches& batches_;
};

}  // namespace apimeta::inventory

#endif  // APIMETA_CORE_INVENTORY_FORMATS_TEXT_WRITER_H_
