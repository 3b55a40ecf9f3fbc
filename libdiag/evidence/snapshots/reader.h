#pragma once

#include <memory>
#include <vector>

#include "evidence/snapshots/dialect.h"
#include "input/routing/parser.h"

namespace diag::snapshots {

// Offers each line of one file to the dialects.
class DialectsReader : public Reader {
 public:
  DialectsReader(Source& source, const std::vector<DialectEntry>& entries);

  bool take(const Line& line) final;

 protected:
  // Empty if no dialect knew the file.
  std::optional<std::vector<HostFacts::Note>> take_notes();

 private:
  Dialect* end_current();

  HostFacts host_facts_;
  std::vector<std::unique_ptr<Dialect>> dialects_;
  Dialect* current_ = nullptr;
};

}  // namespace diag::snapshots
