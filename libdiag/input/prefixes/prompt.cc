#include "input/prefixes/prompt.h"

#include "core/strings.h"
#include "text/pattern.h"

namespace diag {

std::optional<Prompt> parse_prompt(std::string_view line) {
  if (line.starts_with("$ ")) return Prompt{.command = trim(line.substr(2))};
  if (line.starts_with('{')) return std::nullopt;
  // Every log line comes by here; few have an '@' so early.
  const bool may_be_prompt = contains(line.substr(0, 32), "@") || line.starts_with("PS ") ||
                             line.starts_with("bash-") || line.starts_with("sh-") ||
                             line.starts_with("C:\\");
  if (!may_be_prompt) return std::nullopt;
  static const Pattern prompt(
      R"(^(?:\[[\w.-]+@([\w.-]+)[ :][^\]]*\] ?[$#]|[\w.-]+@([\w.-]+)[: ] ?[~/\w][^$#% ]* ?[$#%])"
      R"(|(?:ba)?sh-[\d.]+[$#]|(?:PS )?[A-Z]:\\[^>]*>)(?: *(.*))$)");
  const auto match = prompt.search(line);
  if (!match) return std::nullopt;
  const auto& groups = *match;
  return Prompt{groups[1].empty() ? groups[2] : groups[1], trim(groups[3])};
}

}  // namespace diag
