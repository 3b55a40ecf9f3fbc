#include "evidence/logs/record.h"

#include <algorithm>

#include "core/strings.h"
#include "text/secrets.h"

namespace diag::logs {
namespace {

constexpr std::size_t kShortestQuote = 8;
// So much may stand before the telling part and still leave it on a screen's first line.
constexpr std::size_t kLeadIn = 60;

std::string_view rest_of_line(std::string_view text, std::size_t from) {
  const std::string_view rest = text.substr(std::min(from, text.size()));
  return rest.substr(0, rest.find('\n'));
}

std::string_view telling_part(std::string_view line, std::size_t usual_start, std::size_t offset) {
  std::size_t start = std::min(usual_start, offset);
  if (offset - start > kLeadIn) {
    start = std::max(line.rfind(' ', offset) + 1, start);
    if (start > offset || offset - start > kLeadIn) start = offset;
  }
  const std::string_view part = trim(line.substr(std::min(start, line.size())));
  return part.size() < kShortestQuote ? line : part;
}

// Up to the end of the quoted text, or of its line, that `encoded` begins within.
std::string_view to_end_of_decoded_line(std::string_view encoded) {
  for (std::size_t at = 0; at < encoded.size(); ++at) {
    const bool escape = encoded[at] == '\\' && at + 1 < encoded.size();
    if (encoded[at] == '"' || encoded[at] == '\n' ||
        (escape && contains("nr", encoded.substr(at + 1, 1))))
      return encoded.substr(0, at);
    if (escape) ++at;
  }
  return encoded;
}

// A quote is verbatim, so this finds where a decoded line is written. It may stand in several
// fields, as a class does in ECS's error.type and error.stack_trace, and the fullest is taken.
std::string_view written_form(std::string_view encoded, std::string_view decoded) {
  constexpr std::size_t kMostTries = 8;
  decoded = trim(decoded);
  if (decoded.starts_with("at ")) decoded.remove_prefix(3);
  // A trace that was written as objects lacks the words that join its parts.
  constexpr std::string_view kCause = "Caused by: ";
  if (decoded.starts_with(kCause) && !contains(encoded, kCause))
    decoded.remove_prefix(kCause.size());
  // What follows may be escaped, or another field's.
  std::string_view opening = decoded.substr(0, decoded.find_first_of("\"\\\t:"));
  while (opening.size() > kShortestQuote && !contains(encoded, opening))
    opening = opening.substr(0, opening.size() / 2);
  std::string_view best;
  std::size_t at = opening.empty() ? std::string_view::npos : encoded.find(opening);
  for (std::size_t tries = 0; at != std::string_view::npos && tries < kMostTries; ++tries) {
    const std::string_view part = to_end_of_decoded_line(encoded.substr(at));
    const auto alike = [&](std::string_view text) {
      return std::ranges::mismatch(text, decoded).in1 - text.begin();
    };
    if (alike(part) > alike(best)) best = part;
    at = encoded.find(opening, at + 1);
  }
  return best;
}

}  // namespace

std::string_view Record::message() const {
  return trim(rest_of_line(text, message_start));
}

Record::Quote Record::encoded_quote(std::size_t offset) const {
  const std::size_t line_start = text.substr(0, offset).rfind('\n') + 1;
  const std::string_view part =
      written_form(encoded, telling_part(rest_of_line(text, line_start), 0, offset - line_start));
  if (part.empty() && offset != message_start) return encoded_quote(message_start);
  const std::size_t first_field = last_line > first_line ? encoded.find('"') : 0;
  const std::string_view above =
      encoded.substr(0, part.empty() ? first_field : part.data() - encoded.data());
  const LineNumber number = first_line + std::ranges::count(above, '\n');
  if (part.size() >= kShortestQuote) return {number, part};
  const std::size_t margin = above.rfind('\n') + 1;
  if (part.empty()) return {number, rest_of_line(encoded, margin)};
  // So short a text needs its field's name.
  const std::size_t field = std::max(above.find_last_of("{,") + 1, margin);
  return {number, rest_of_line(encoded, field).substr(0, above.size() - field + part.size() + 1)};
}

Record::Quote Record::rough_quote() const {
  if (!encoded.empty()) {
    const Quote quote = encoded_quote(message_start);
    return {quote.line, enough_to_clip(quote.text, kQuoteBytes)};
  }
  const std::string_view first = rest_of_line(text, 0);
  const bool telling = message_start + kShortestQuote <= trim(first).size();
  return {first_line, enough_to_clip(first.substr(telling ? message_start : 0), kQuoteBytes)};
}

Citation Record::cite(const Source& source, std::size_t offset) const {
  if (!encoded.empty()) {
    const Quote quote = encoded_quote(std::min(offset, text.size()));
    return source.cite(quote.line, quote.text);
  }
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  const std::size_t usual_start = message_start >= line_start ? message_start - line_start : 0;
  LineNumber number = first_line + std::ranges::count(before, '\n');
  for (const Placeholders& gap : placeholders) number += gap.after < before.size() ? gap.count : 0;
  return source.cite(number, telling_part(rest_of_line(text, line_start), usual_start,
                                          before.size() - line_start));
}

}  // namespace diag::logs
