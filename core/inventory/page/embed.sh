#!/usr/bin/env bash
# usage: embed.sh HTML CSS SCRIPT...
# Prints page_text.cc. The modules become one script, so their top-level names must differ.
set -euo pipefail

html="$(<"$1")"
style="$(<"$2")"
script="$(sed -e '/^import .*;$/d' -e '/^import {$/,/;$/d' -e '/^export {};$/d' -e 's/^export //' "${@:3}")"

# As a Content-Security-Policy names an element.
digest() {
  printf %s "$1" | sha256sum | cut -c1-64 | tr a-f A-F | basenc --base16 --decode | base64
}

html="${html/STYLE_DIGEST/"$(digest "$style")"}"
html="${html/SCRIPT_DIGEST/"$(digest "$script")"}"
start="${html%%DATA*}"
end="${html#*DATA}"
cat <<SOURCE
#include "core/inventory/page/page_text.h"
namespace apimeta::inventory {
const std::string_view kPageStart = R"page(${start%%STYLE*}$style${start#*STYLE})page";
const std::string_view kPageEnd = R"page(${end%%SCRIPT*}$script${end#*SCRIPT}
)page";
}
SOURCE
