#ifndef APIMETA_CORE_OUTPUT_TABLE_PARTS_H_
#define APIMETA_CORE_OUTPUT_TABLE_PARTS_H_

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/output/batch_queue.h"
#include "google/protobuf/repeated_ptr_field.h"

namespace apimeta {

// Queues a table. If it exceeds kPartBytes, its `columns` are split among several copies of the
// table, and each copy but the last is marked `continued`.
template <typename Table, typename Column, typename Response>
void QueueInParts(Table table, google::protobuf::RepeatedPtrField<Column>* (Table::*columns)(),
                  BatchQueue<Response>& batches) {
  if (const size_t bytes = table.ByteSizeLong(); bytes <= kPartBytes) {
    *batches.RoomFor(bytes).add_tables() = std::move(table);
    return;
  }
  google::protobuf::RepeatedPtrField<Column> all = std::move(*(table.*columns)());
  (table.*columns)()->Clear();
  // Each part repeats the rest of the table, so it takes at least as many bytes of columns.
  const size_t part_bytes = std::max(kPartBytes, table.ByteSizeLong());
  int next = 0;
  do {
    Table& part = *batches.RoomFor(part_bytes).add_tables() = table;
    for (size_t bytes = 0;
         next < all.size() && (bytes == 0 || bytes + all[next].GetCachedSize() <= part_bytes);) {
      bytes += all[next].GetCachedSize();
      *(part.*columns)()->Add() = std::move(all[next++]);
    }
    part.set_continued(next < all.size());
  } while (next < all.size());
}

}  // namespace apimeta

#endif  // APIMETA_CORE_OUTPUT_TABLE_PARTS_H_
