#pragma once

#include <set>
#include <string>

#include "core/products.h"
#include "evidence/logs/model.h"
#include "evidence/logs/summary/digest.h"
#include "evidence/logs/summary/template_recorder.h"

namespace diag::logs {

// What the rules' tables tell of any log.
struct LogVocabulary {
  Signatures signatures;
  Products products;
  ToneReader tones;
  ServersOfClients servers_of;
  Zone zone;  // of --tz
};

// Folds the records of one file into its summary, in their order.
class Summarizer {
 public:
  Summarizer(const LogVocabulary& known, const Source& source, LogSummary& summary)
      : known_(known),
        source_(source),
        summary_(summary),
        templates_(known.tones, known.products, known.servers_of, source, summary) {}

  void add(const Record& record, Digest&& digest);
  // The records so far need last no longer.
  void end_batch();
  // Shares nothing with `add`, which may be running on another thread.
  void add_request(const HttpRequest& request, const Record& record);
  // Whether any record held an exception or matched a signature.
  bool is_telling() const { return telling_; }
  void finish(OriginHints& hints);

 private:
  void note_undated(const Record& record);
  void add_exception(const Record& record, const Trace& trace);
  void add_libraries(const Record& record, const Trace& trace);
  void add_hit(const Record& record, Hit hit);

  const LogVocabulary& known_;
  const Source& source_;
  LogSummary& summary_;
  TemplateRecorder templates_;
  const Record* previous_ = nullptr;  // the last of this batch that had its own time
  std::set<std::string> aliases_;
  bool telling_ = false;
};

}  // namespace diag::logs
