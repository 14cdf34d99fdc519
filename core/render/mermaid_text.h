#ifndef APIMETA_CORE_RENDER_MERMAID_TEXT_H_
#define APIMETA_CORE_RENDER_MERMAID_TEXT_H_

#include <string>
#include <string_view>

namespace apimeta::render {

// `text` in quotes, with all that Mermaid, HTML or Markdown could act on written as entities.
std::string MermaidString(std::string_view text);

// `text`, changed as needed to be an attribute's name or type, where Mermaid allows no escapes.
std::string MermaidWord(std::string_view text);

}  // namespace apimeta::render

#endif  // APIMETA_CORE_RENDER_MERMAID_TEXT_H_
