#include "evidence/kerberos/parse/reader.h"

#include <array>

namespace diag::kerberos {
namespace {

constexpr std::array kDialects = {make_kinit_dialect,        make_cache_table_dialect,
                                  make_cache_blocks_dialect, make_cache_json_dialect,
                                  make_keytab_dialect,       make_key_query_dialect,
                                  make_config_dialect,       make_trace_dialect,
                                  make_kdc_log_dialect,      make_jdk_debug_dialect};

// Most lines are a log's, a GC log's or a stack's. A ticket's row may begin with a date too, but
// has a second one behind two blanks.
bool belongs_elsewhere(std::string_view text) {
  Cursor in(text);
  if (in.skip("at ") || in.skip('"') || in.skip("{\"") || in.skip("- ")) return true;
  if (in.skip('[')) return in.integer() && !in.skip("] ");
  return in.digits(4) && in.skip('-') && !(in.peek(14) == ' ' && in.peek(15) == ' ');
}

}  // namespace

NotesReader::NotesReader(Source& source, const ErrorTable& errors) : shared_{source, errors} {
  for (const auto make : kDialects) dialects_.push_back(make(shared_));
}

bool NotesReader::take(const Line& line) {
  if (line.number != last_offered_ + 1) current_ = nullptr;
  last_offered_ = line.number;
  const std::string_view text = trim(line.text);
  if (text.empty()) return current_ != nullptr;
  if (current_ && current_->take(text, line, true)) return true;
  const Dialect* declined = current_;
  current_ = nullptr;
  if (belongs_elsewhere(text)) return false;
  for (const auto& dialect : dialects_) {
    if (dialect.get() != declined && dialect->take(text, line, false)) {
      current_ = dialect.get();
      return true;
    }
  }
  return false;
}

void NotesReader::finish(Models& models) {
  for (const auto& dialect : dialects_) dialect->finish();
  if (shared_.notes.recognised) models.add(std::move(shared_.notes));
}

}  // namespace diag::kerberos
