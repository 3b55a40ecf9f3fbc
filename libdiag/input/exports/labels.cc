#include "input/exports/labels.h"

#include <initializer_list>

#include "text/cursor.h"

namespace diag::exports {
namespace {

// The value of the first of the names that is there.
std::string_view label_among(std::string_view labels,
                             std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (std::size_t at = labels.find(name); at != std::string_view::npos;
         at = labels.find(name, at + 1)) {
      Cursor in(labels.substr(at + name.size()));
      const bool starts_name = at == 0 || contains("{ \",", labels.substr(at - 1, 1));
      if (starts_name && (in.skip("=\"") || in.skip("\":\""))) return in.until('"').value_or("");
    }
  }
  return {};
}

}  // namespace

void name_by_labels(std::string_view labels, Entry& entry) {
  const std::string_view host = label_among(labels, {"pod", "host", "hostname", "instance"});
  const std::string_view stream =
      label_among(labels, {"container", "filename", "unit", "service_name", "app", "job"});
  if (!host.empty()) entry.host = host;
  if (!stream.empty()) entry.stream = stream;
}

}  // namespace diag::exports
