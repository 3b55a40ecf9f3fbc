#include "host/kind.h"

#include <utility>

#include "host/dialect.h"
#include "input/filler.h"
#include "input/timestamps.h"

namespace diag::host {
namespace {

std::vector<DialectEntry> all_dialects() {
  return {manifest_dialect(),    crash_dialect(),     limits_dialect(),       status_dialect(),
          top_dialect(),         processes_dialect(), memory_dialect(),       disks_dialect(),
          histogram_dialect(),   activity_dialect(),  addresses_dialect(),    names_dialect(),
          descriptors_dialect(), cgroup_dialect(),    configuration_dialect()};
}

// No tool's output starts with a date, a time, a bracket or a frame, and most lines of a log do.
bool is_plainly_logged(std::string_view text) {
  const Cursor in(text);
  if (in.peek() == '[' || text.starts_with("\tat ")) return true;
  return is_digit(in.peek()) && is_digit(in.peek(1)) && is_digit(in.peek(3)) &&
         (in.peek(4) == '-' || in.peek(4) == '/' || in.peek(2) == '/' ||
          (in.peek(2) == ':' && in.peek(5) == ':'));
}

class HostReader : public Reader {
 public:
  HostReader(Source& source, const Settings& settings, const std::vector<DialectEntry>& entries)
      : notebook_(source, settings) {
    for (const DialectEntry& entry : entries) dialects_.push_back(entry.make(notebook_));
  }

  bool take(const Line& line) override {
    if (is_filler(line)) return current_ != nullptr;
    if (current_ && current_->take(line)) return true;
    Dialect* declined = end_current();
    if (is_plainly_logged(line.text)) return false;
    for (const auto& dialect : dialects_) {
      if (dialect.get() == declined || !dialect->take(line)) continue;
      current_ = dialect.get();
      return true;
    }
    return false;
  }

  bool finish() override {
    end_current();
    return notebook_.recognised();
  }

  const Notebook& notebook() const { return notebook_; }

 private:
  Dialect* end_current() {
    if (current_) current_->end();
    return std::exchange(current_, nullptr);
  }

  Notebook notebook_;
  std::vector<std::unique_ptr<Dialect>> dialects_;
  Dialect* current_ = nullptr;
};

Fact dated(const Notebook::Note& note, const Evidence& file, const Scene& scene) {
  Fact fact = note.fact;
  auto time = fact.span.start ? fact.span.start : file.named_time;
  if (note.time_of_day) {
    const auto near = time ? time : (scene.last_time ? scene.last_time : scene.bundle_time);
    if (near) time = nearest_with_time_of_day(*note.time_of_day, {near->wall});
  }
  if (!fact.span.earliest_onset) fact.span = Span::state(time, time);
  return fact;
}

class HostKind : public Kind {
 public:
  Traits traits() const override {
    return {.name = "host", .noun = "host state", .scope = Scope::host};
  }

  std::vector<TableSpec> tables() const override { return {Settings::table()}; }

  void learn(const Vocabulary& vocabulary) override {
    settings_ = Settings(vocabulary.rows("settings"));
  }

  std::vector<FactType> fact_types() const override {
    std::vector<FactType> types;
    for (const DialectEntry& entry : dialects_) {
      types.insert(types.end(), entry.fact_types.begin(), entry.fact_types.end());
    }
    return types;
  }

  std::unique_ptr<Reader> make_reader(Source& source) const override {
    return std::make_unique<HostReader>(source, settings_, dialects_);
  }

  Measurements measure(std::span<const Evidence> files, const Scene& scene) const override {
    Measurements measured;
    for (const Evidence& file : files) {
      for (const Notebook::Note& note : file.as<HostReader>().notebook().notes()) {
        measured.facts.push_back(dated(note, file, scene));
      }
    }
    drop_overridden_defaults(measured.facts);
    return measured;
  }

 private:
  std::vector<DialectEntry> dialects_ = all_dialects();
  Settings settings_;
};

}  // namespace

std::unique_ptr<Kind> make_kind(const Options& /*options*/) {
  return std::make_unique<HostKind>();
}

}  // namespace diag::host
