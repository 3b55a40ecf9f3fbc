#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/block.h"
#include "evidence/view.h"
#include "input/routing/router.h"
#include "input/routing/transcript.h"

namespace diag::pipeline {

// A kind that read a binary file's transcript cites its lines, which the user has no way to see.
// This turns such citations into the offsets of the records behind them. An export's lines are
// read in the order in which they were logged, and get the file's own numbers back here.
class Transcripts {
 public:
  explicit Transcripts(const std::vector<ParsedFile>& files);

  void point_at_records(std::vector<Citation>& evidence) const;
  void point_at_records(std::vector<Block>& blocks) const;
  void renumber(std::vector<Warning>& warnings) const;
  // Each `line` in the tables and entries of a view of these files.
  void renumber(View& view, const std::vector<std::string>& files) const;

 private:
  LineNumber line_in_export(const std::string& file, LineNumber line) const;
  Data renumbered(const Data& data, std::string file) const;
  void renumber(Table& table, const std::vector<std::string>& files) const;
  void point_at_record(Citation& cited) const;

  std::map<std::string, const TranscriptIndex*> by_file_;
};

}  // namespace diag::pipeline
