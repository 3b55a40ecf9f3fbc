#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "derive/derivation.h"
#include "evidence/heap/options.h"
#include "evidence/jfr/options.h"
#include "evidence/kerberos/kind.h"
#include "evidence/logs/kind.h"
#include "evidence/packets/kind.h"
#include "evidence/sockets/kind.h"
#include "evidence/threads/kind.h"
#include "identity/overrides.h"
#include "pipeline/setup/profile.h"
#include "rules/load/tuning.h"

namespace diag::pipeline {

struct KindOptions {
  threads::Options threads;
  sockets::Options sockets;
  kerberos::Options kerberos;
  packets::Options packets;
  logs::Options logs;
  heap::Options heap;
  jfr::Options jfr;
  derive::Options derive;
};

// One question put to the evidence.
struct Request {
  std::vector<std::string> paths;  // "-" is standard input
  std::string encoding;            // for files without a byte-order mark; empty means UTF-8
  unsigned jobs = 0;               // see `jobs_of`; 0 means one for each core
  // Called now and then while the files are read, never from two threads at once. `total` is the
  // size of the files on disk, to which a pipe adds nothing.
  std::function<void(Bytes read, Bytes total)> on_progress;

  Profile profile;
  std::string baseline;      // the path of a good run to compare with
  bool is_good_run = false;  // the paths are another request's baseline
  Detail detail = Detail::none;
  // Add the lines around citations and, with no kind in focus, all kinds' blocks.
  bool illustrated = false;
  KindOptions options;

  std::optional<Timestamp> at;
  std::optional<Timestamp> since;
  std::optional<Timestamp> until;
  // In place of `since`: so long before `until`, else `at`, else the evidence's end.
  std::optional<Duration> window;
  bool is_probe = false;  // it runs again and again, so its window may well be empty
  identity::Overrides overrides;

  std::vector<std::string> rule_folders;
  rules::Tuning tuning;
  std::string symptom;    // a regular expression; chains that explain it come first
  bool timeline = false;  // add the merged timeline to the blocks
};

// How many files are read at once, and how many threads a large one may keep busy. At least 1.
unsigned jobs_of(const Request& request);

// Empty if the request has none, or counts it back from an end that is not known.
std::optional<Timestamp> window_start(const Request& request,
                                      const std::optional<Timestamp>& evidence_end = {});

// Whether the answer shows this kind's detail.
inline bool is_shown(const Kind::Traits& kind, const Request& request) {
  const std::string& focus = request.profile.focus.kind;
  return focus.empty() ? request.illustrated : focus == kind.name;
}

// The formats in which every command can answer.
std::vector<std::string> common_formats();

// Makes the request gather what the format draws on. Set its profile first.
void ask_for(const report::Format& format, Request& request);

}  // namespace diag::pipeline
