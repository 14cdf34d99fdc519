#ifndef APIMETA_CLIENTS_CLI_CSV_CELL_H_
#define APIMETA_CLIENTS_CLI_CSV_CELL_H_

#include <string>
#include <string_view>

namespace apimeta::cli {

// Appends `text` as a cell of RFC 4180. Text that a spreadsheet would run as a formula gets a
// leading apostrophe. Line breaks and tabs stay; other control characters become escapes.
void AppendCsvCell(std::string_view text, std::string& row);

}  // namespace apimeta::cli

#endif  // APIMETA_CLIENTS_CLI_CSV_CELL_H_
