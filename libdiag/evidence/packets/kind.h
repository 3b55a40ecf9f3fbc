#pragma once

#include <memory>
#include <optional>
#include <string>

#include "evidence/kind.h"

namespace diag::packets {

struct Options {
  std::string filter;    // BPF; empty passes every packet
  std::size_t top = 15;  // flows that are listed one by one, and rows in a table for people
  // --since and --until. With no offset they are taken for UTC, as a capture has no zone.
  std::optional<Timestamp> since;
  std::optional<Timestamp> until;
  std::optional<Duration> last;  // in place of `since`: so long before the capture's end
};

// Throws UserError if the filter holds a name.
std::unique_ptr<Kind> make_kind(const Options& options);

}  // namespace diag::packets
