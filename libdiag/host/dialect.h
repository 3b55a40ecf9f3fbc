#pragma once

#include <memory>
#include <vector>

#include "host/notebook.h"
#include "input/line.h"

namespace diag::host {

// Reads one tool's output, wherever in a file it stands.
class Dialect {
 public:
  explicit Dialect(Notebook& notebook) : notebook_(notebook) {}
  virtual ~Dialect() = default;

  // Whether the line starts this tool's output or goes on with it.
  virtual bool take(const Line& line) = 0;
  // Its output has ended; more of it may start later.
  virtual void end() {}

 protected:
  Notebook& notebook() const { return notebook_; }
  Clues& clues() const { return notebook_.source().clues; }
  Citation cite(const Line& line) const { return notebook_.source().cite(line); }

 private:
  Notebook& notebook_;
};

struct DialectEntry {
  std::unique_ptr<Dialect> (*make)(Notebook& notebook);
  std::vector<FactType> fact_types;
};

template <class OwnDialect>
DialectEntry entry_of(std::vector<FactType> fact_types = {}) {
  return {[](Notebook& notebook) -> std::unique_ptr<Dialect> {
            return std::make_unique<OwnDialect>(notebook);
          },
          std::move(fact_types)};
}

DialectEntry manifest_dialect();
DialectEntry names_dialect();
DialectEntry addresses_dialect();
DialectEntry limits_dialect();
DialectEntry descriptors_dialect();
DialectEntry status_dialect();
DialectEntry processes_dialect();
DialectEntry top_dialect();
DialectEntry memory_dialect();
DialectEntry disks_dialect();
DialectEntry cgroup_dialect();
DialectEntry histogram_dialect();
DialectEntry crash_dialect();
DialectEntry activity_dialect();
DialectEntry configuration_dialect();

}  // namespace diag::host
