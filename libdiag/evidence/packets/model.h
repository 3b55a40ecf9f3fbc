#pragma once

#include <string>

#include "evidence/packets/dns_watch.h"
#include "evidence/packets/flows.h"
#include "evidence/packets/kerberos_watch.h"

namespace diag::packets {

// Just under the second after which TCP and Kerberos clients try again.
inline constexpr std::chrono::milliseconds kAnswerDue{900};

// What one capture file held. It grows with the flows, and keeps no packet.
struct Capture {
  std::string file;
  std::int64_t packets = 0;  // that passed the filter
  std::optional<Duration> start;
  Duration end{};
  std::optional<Duration> since;  // where it was cut
  std::optional<Duration> until;
  Duration first_in_file{};
  Duration last_in_file{};
  FlowTable tcp;
  KerberosWatch kerberos;
  DnsWatch dns;

  Citation cite(const Mark& mark, std::string text) const {
    return {file, mark.packet, std::move(text), Citation::Unit::packet};
  }
  // Whether the capture ran on for long enough after `mark` to have seen an answer.
  bool outlasts(const Mark& mark) const { return end - mark.time >= kAnswerDue; }
};

}  // namespace diag::packets
