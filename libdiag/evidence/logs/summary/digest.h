#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "evidence/logs/record.h"
#include "evidence/logs/signatures.h"
#include "evidence/logs/traces/trace.h"

namespace diag::logs {

// What the signatures make of a record.
struct Recognised {
  Tones tones;
  TextList names;  // of the hosts and members that they captured
};

// What can be told of a record without those before it, and so on any thread. The views point into
// the record.
struct Digest {
  Digest(const Record& record, const Signatures& signatures);

  bool is_telling() const { return trace || !hits.empty(); }

  std::optional<Trace> trace;
  std::vector<Hit> hits;
  Recognised recognised;
  Record::Quote quote;
  std::uint64_t shape = 0;  // equal for records that differ only in their numbers
};

// A message may begin on the line below its header.
std::string_view first_words_of(const Record& record);
// What follows the innermost exception's class on its line.
std::string_view cause_message_of(const Record& record, const Trace& trace);

}  // namespace diag::logs
