// A table whose heading names a column of text and one of times, as Splunk, Kibana, Datadog,
// Grafana and the consoles of CloudWatch and Cloud Logging save it.
#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "core/strings.h"
#include "input/exports/entry.h"
#include "input/exports/field_names.h"
#include "input/exports/labels.h"
#include "input/files/input_limits.h"
#include "text/time/stamp.h"

namespace diag::exports {
namespace {

// A quoted cell may hold separators, doubled quotes and newlines.
class RowReader {
 public:
  explicit RowReader(char separator) : separator_(separator) {}

  // True once the row is whole.
  bool add(std::string_view line) {
    if (quoted_) {
      cells_.back() += '\n';
    } else {
      cells_.assign(1, "");
    }
    for (std::size_t at = 0; at < line.size(); ++at) {
      const char c = line[at];
      if (c == '"' && quoted_ && line.substr(at + 1).starts_with('"')) {
        cells_.back() += line[at++];
      } else if (c == '"' && (quoted_ || cells_.back().empty())) {
        quoted_ = !quoted_;
      } else if (c == separator_ && !quoted_) {
        cells_.emplace_back();
      } else {
        cells_.back() += c;
      }
    }
    if (cells_.back().size() > limits::kLineBytes) quoted_ = false;
    return !quoted_;
  }

  bool is_open() const { return quoted_; }
  const std::vector<std::string>& cells() const { return cells_; }

 private:
  char separator_;
  std::vector<std::string> cells_;
  bool quoted_ = false;
};

using Columns = std::vector<std::size_t>;

Columns columns_of(const std::vector<std::string>& heading,
                   std::span<const std::string_view> names) {
  Columns columns;
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(heading, to_lower(name));
    if (found != heading.end()) columns.push_back(found - heading.begin());
  }
  return columns;
}

class CsvUnwrapper : public Unwrapper {
 public:
  CsvUnwrapper(const std::vector<std::string>& heading, char separator)
      : text_(columns_of(heading, kTextFields)),
        time_(columns_of(heading, kTimeFields)),
        host_(columns_of(heading, kHostFields)),
        stream_(columns_of(heading, kStreamFields)),
        level_(columns_of(heading, kLevelFields)),
        labels_(columns_of(heading, std::array<std::string_view, 1>{"labels"})),
        row_(separator) {}

  bool has_its_columns() const { return !text_.empty() && !time_.empty(); }

  void take(const Line& line, const Emit& emit) override {
    if (!std::exchange(past_heading_, true)) return;
    if (!row_.is_open()) first_line_ = line.number;
    if (row_.add(line.text) && !line.text.empty()) emit_row(emit);
  }

  void finish(const Emit& emit) override {
    if (row_.is_open()) emit_row(emit);
  }

 private:
  // Kibana writes "-" for what an entry lacks.
  std::string cell(const Columns& columns) const {
    const std::vector<std::string>& cells = row_.cells();
    for (const std::size_t column : columns) {
      if (column < cells.size() && !cells[column].empty() && cells[column] != "-")
        return cells[column];
    }
    return {};
  }

  std::string name_in(const Columns& columns) const {
    std::string name = cell(columns);
    std::erase(name, '"');
    return name;
  }

  void emit_row(const Emit& emit) const {
    // Kibana writes "Mar 14, 2026 @ 19:30:05.120".
    std::string time = cell(time_);
    if (const std::size_t at = time.find(" @ "); at != std::string::npos) time.erase(at, 2);
    const auto stamp = parse_time_field(time);
    Entry entry{.text = cell(text_),
                .line = first_line_,
                .spans_lines = true,
                .time = stamp && !stamp->partial ? std::optional(stamp->time) : std::nullopt,
                .host = host_of_log_stream(name_in(host_)),
                .stream = name_in(stream_),
                .level = name_in(level_)};
    name_by_labels(cell(labels_), entry);
    emit(std::move(entry));
  }

  Columns text_;
  Columns time_;
  Columns host_;
  Columns stream_;
  Columns level_;
  Columns labels_;
  RowReader row_;
  bool past_heading_ = false;
  LineNumber first_line_ = 0;
};

}  // namespace

std::unique_ptr<Unwrapper> csv_unwrapper(std::string_view head) {
  const std::string line = to_lower(head.substr(0, head.find_first_of("\r\n")));
  for (const char separator : {',', ';', '\t'}) {
    RowReader heading(separator);
    if (!heading.add(line)) continue;
    std::vector<std::string> names;
    for (const std::string& cell : heading.cells()) names.emplace_back(trim(cell));
    auto unwrapper = std::make_unique<CsvUnwrapper>(names, separator);
    if (unwrapper->has_its_columns()) return unwrapper;
  }
  return nullptr;
}

}  // namespace diag::exports
