# shellcheck shell=bash
# The linters and formatters. Sourced by `./dev`.

# Runs a tool of the lint environment, not one of the same name that the machine has.
tool() {
  "$APIMETA_LINT_ENV/bin/$1" "${@:2}"
}

# Runs the program $2 of the npm package $1.
npm_tool() (
  use_node_environment
  "$(npm_package "$1")/.bin/$2" "${@:3}"
)
readonly biome=@biomejs/biome@2.6.12 typescript=typescript@7.1.2

# Runs the command after `--` on the project's files that match the patterns before it.
on_files() {
  local patterns=() files=() file
  while [[ "$1" != -- ]]; do
    patterns+=("$1")
    shift
  done
  while IFS= read -r -d '' file; do
    [[ ! -e "$file" ]] || files+=("$file")
  done < <(git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}")
  ((${#files[@]})) || die "no file matches ${patterns[*]}"
  "${@:2}" "${files[@]}"
}

# These two ask for loads that the oldest rules_cc we support lacks.
readonly bazel_warnings=-native-cc-info,-native-cc-common

format() {
  on_files '*.cc' '*.h' -- tool clang-format -i
  on_files '*.bazel' '*.bzl' WORKSPACE -- tool buildifier
  tool buf format --write proto
  tool ruff check --quiet --select I --fix .
  tool ruff format --quiet .
  npm_tool "$biome" biome check --write --linter-enabled=false
}

lint() {
  on_files '*.cc' '*.h' -- tool clang-format --dry-run --Werror
  on_files '*.bazel' '*.bzl' WORKSPACE -- tool buildifier -mode=check -lint=warn -warnings="$bazel_warnings"
  on_files '*.sh' dev .ci/run -- tool shellcheck --external-sources
  tool buf format --diff --exit-code proto
  tool buf lint proto
  buf_breaking
  tool ruff check .
  tool ruff format --check .
  tool mypy --python-executable "$APIMETA_ENV/bin/python"
  npm_tool "$biome" biome check --error-on-warnings
  npm_tool "$typescript" tsc --project core/inventory/page
  clang_tidy //...
}

# Holds the protos against those of each release in tests/compatibility/releases.txt.
buf_breaking() {
  local commits commit
  commits="$(python -m tests.compatibility.releases)"
  for commit in $commits; do
    git archive "$commit:proto" | tool buf breaking proto --against -#format=tar
  done
}

clang_tidy() {
  bazel build --keep_going --aspects=//bazel:clang_tidy.bzl%clang_tidy --output_groups=clang_tidy \
    --aspects_parameters="binary=$APIMETA_LINT_ENV/bin/clang-tidy" "$@"
}
