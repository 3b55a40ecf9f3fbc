#include "evidence/ci/parse/transcript.h"

#include <algorithm>

#include "core/strings.h"
#include "text/secrets.h"

namespace diag::ci {
namespace {

std::int64_t first_around(const Bookmark& mark) {
  return std::max<std::int64_t>(mark.index - (kReach - 1), 0);
}

}  // namespace

void Transcript::add(const LineContext& context, std::string_view text, LinePatterns::Match match) {
  constexpr std::size_t kLongestShownLine = 500;
  const std::size_t slot = static_cast<std::size_t>(size_++) % kKept;
  ShownLine& line = slot < ring_.size() ? ring_[slot] : ring_.emplace_back();
  static_cast<LineContext&>(line) = context;
  clip_into(line.text, text, kLongestShownLine);
  line.match = match;
}

const ShownLine& Transcript::line_at(const Bookmark& mark) const {
  return mark.saved.empty() ? at(mark.index) : mark.saved[mark.index - first_around(mark)];
}

std::vector<ShownLine> Transcript::around(const Bookmark& mark) const {
  if (!mark.saved.empty()) return mark.saved;
  std::vector<ShownLine> lines;
  const std::int64_t end = std::min(mark.index + kReach, size_);
  lines.reserve(end - first_around(mark));
  for (std::int64_t index = first_around(mark); index < end; ++index) lines.push_back(at(index));
  return lines;
}

}  // namespace diag::ci
