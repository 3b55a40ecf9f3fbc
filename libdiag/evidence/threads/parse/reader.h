#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "evidence/threads/parse/dialect.h"
#include "evidence/threads/parse/dump_builder.h"
#include "evidence/threads/parse/loose_stacks.h"
#include "evidence/threads/parse/stack_lines.h"
#include "input/routing/plain_records.h"

namespace diag::threads {

// Finds the dumps in one file, among any other text and behind a logger's prefixes.
class DumpReader : public ReaderWithinRecords {
 public:
  DumpReader(Source& source, const FrameClassifier& classifier);

  bool take(const Line& line) override;
  void finish(Models& models) override;

 private:
  bool take_text(std::string_view text);
  bool take_behind_prefix(std::string_view text);
  bool take_from(std::string_view text, std::size_t at);
  void pass_over(std::string_view text);

  DumpBuilder builder_;
  StackLines stack_lines_;
  LooseStacks loose_;
  std::vector<std::unique_ptr<Dialect>> dialects_;
  Dialect* current_ = nullptr;
  bool below_lone_time_ = false;
  bool retyped_ = false;
  std::string restored_;
  bool prefixed_ = false;       // the open dump came through a logger
  bool after_blank_ = false;    // a blank line has come since the dump's last line
  std::int64_t strangers_ = 0;  // lines of other text since then
};

}  // namespace diag::threads
