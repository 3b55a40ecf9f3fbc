#pragma once

#include <optional>

#include "core/products.h"
#include "evidence/logs/model.h"
#include "evidence/logs/summary/digest.h"
#include "evidence/logs/templates/miner.h"
#include "evidence/logs/templates/tones.h"

namespace diag::logs {

// The `clients` table: by what an exception's class starts with, the words in its servers' logs'
// names.
using ServersOfClients = std::vector<std::pair<std::string, TextList>>;

// Counts each record of one file under its template.
class TemplateRecorder {
 public:
  TemplateRecorder(const ToneReader& tones, const Products& products,
                   const ServersOfClients& servers_of, const Source& source, LogSummary& summary)
      : tones_(tones),
        products_(products),
        servers_of_(servers_of),
        source_(source),
        summary_(summary) {}

  // The template is valid until the next call.
  Template& add(const Record& record, const Digest& digest);
  void finish();

 private:
  Template describe(const Record& record, const std::optional<Trace>& trace,
                    const Recognised& recognised) const;
  Example example_of(const Record& record, const std::optional<Trace>& trace,
                     const Recognised& recognised) const;
  void count(const Record& record, const Digest& digest, Template& known);

  const ToneReader& tones_;
  const Products& products_;
  const ServersOfClients& servers_of_;
  const Source& source_;
  LogSummary& summary_;
  TemplateMiner miner_;
};

}  // namespace diag::logs
