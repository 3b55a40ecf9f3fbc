// Tells which sort of export a file is, also below the lines that people and spreadsheets add.
#include <utility>

#include "input/exports/entry.h"
#include "input/prefixes/prefixes.h"
#include "input/prefixes/prompt.h"
#include "text/cursor.h"
#include "text/pattern.h"

namespace diag::exports {
namespace {

bool is_fence(std::string_view line) {
  Cursor in(line);
  return prefixes::strip_fence(in) && trim(in.rest()).empty();
}

// Also a comment, Grafana's "sep=," for Excel, and a title that a spreadsheet has padded to a row.
bool is_preamble(std::string_view line) {
  static const Pattern added(R"(^(?:# |// |sep=.\s*$|\s*$|[^\d\[{].*[,;]\s*$|[,;]\s*$))");
  return is_fence(line) || added.found_in(line);
}

// A prompt, or "Here is the export:". Other output may follow, which only JSON is told apart from.
bool is_introduction(std::string_view line) {
  static const Pattern sentence(R"(^[A-Z][a-z]* [^:]*:\s*$)");
  return parse_prompt(trim(line)) || sentence.found_in(line);
}

class BelowPreamble : public Unwrapper {
 public:
  BelowPreamble(std::unique_ptr<Unwrapper> inner, LineNumber preamble_lines)
      : inner_(std::move(inner)), preamble_lines_(preamble_lines) {}

  void take(const Line& line, const Emit& emit) override {
    if (line.number <= preamble_lines_) {
      fenced_ = fenced_ || is_fence(line.text);
    } else if (closed_) {
      if (!trim(line.text).empty())
        throw ReadError(
            "text follows the fenced export and is not read; save it as a file of its own");
    } else if (fenced_ && is_fence(line.text)) {
      closed_ = true;
      inner_->finish(emit);
    } else {
      inner_->take(line, emit);
    }
  }
  void finish(const Emit& emit) override {
    if (!closed_) inner_->finish(emit);
  }
  std::string caveat() const override { return inner_->caveat(); }

 private:
  std::unique_ptr<Unwrapper> inner_;
  LineNumber preamble_lines_;
  bool fenced_ = false;
  bool closed_ = false;
};

std::unique_ptr<Unwrapper> document_unwrapper(std::string_view head) {
  auto json = json_unwrapper(head);
  return json ? std::move(json) : csv_unwrapper(head);
}

}  // namespace

std::unique_ptr<Unwrapper> unwrapper_for(std::string_view head) {
  constexpr LineNumber kLongestPreamble = 8;
  if (head.starts_with("\xef\xbb\xbf")) head.remove_prefix(3);
  if (auto document = document_unwrapper(head)) return document;
  if (auto text = text_unwrapper(head)) return text;
  Cursor in(head);
  for (LineNumber lines = 1; lines <= kLongestPreamble; ++lines) {
    const auto line = in.until('\n');
    if (!line || !(is_preamble(*line) || is_introduction(*line))) break;
    auto inner = is_preamble(*line) ? document_unwrapper(in.rest()) : json_unwrapper(in.rest());
    if (!inner && is_fence(*line)) inner = text_unwrapper(in.rest());
    if (inner) return std::make_unique<BelowPreamble>(std::move(inner), lines);
  }
  return nullptr;
}

}  // namespace diag::exports
