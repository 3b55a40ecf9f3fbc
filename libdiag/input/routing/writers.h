#pragma once

#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/cluster_object.h"
#include "input/routing/kubectl_framing.h"
#include "input/routing/line_router.h"
#include "input/routing/router.h"
#include "input/routing/yarn_sections.h"

namespace diag {

// Gives each container of `docker compose logs` or `kubectl logs --prefix` readers of its own, and
// each log that `yarn logs` or `kubectl cluster-info dump` has gathered.
class Writers {
 public:
  Writers(const std::string& name, std::span<const Parser* const> parsers);
  void route(const Line& line, std::string_view label);

  // The first writer with evidence becomes the file's own result. Writers with no evidence are
  // counted into it.
  ParsedFile finish(LineNumber lines);

 private:
  struct Writer {
    Writer(const std::string& name, std::span<const Parser* const> parsers)
        : parsed{.source = std::make_unique<Source>(name)}, router(*parsed.source, parsers) {}

    std::string label;
    std::optional<ClusterObject> pod;  // whose container it is
    ParsedFile parsed;
    LineRouter router;
  };

  void route_to_writer(const Line& line, std::string_view label);
  static void name_container(Writer& writer, const LoggedContainer& logged);
  void finish(Writer& writer);
  bool route_dumped(const Line& line);
  bool route_after_brace(const Line& line, std::string_view label);
  void route_brace();
  void route_gathered(const Line& line, YarnSections::Place place);
  void finish_part();
  // Null for one too many.
  Writer* writer_of(std::string_view label, const Line& line);

  std::vector<const Parser*> takers_;
  std::list<Writer> all_;
  std::unordered_map<std::string_view, Writer*> by_label_;
  LineNumber labelled_lines_ = 0;
  YarnSections yarn_;
  std::unique_ptr<Writer> part_;
  std::list<ParsedFile> parts_;
  bool in_dumped_log_ = false;
  bool overflowed_ = false;
  std::optional<LineNumber> brace_;
};

}  // namespace diag
