// Times PatternSet beside RE2's own ways to match many expressions, and beside Vectorscan if it is
// installed, on the built-in signatures.
// usage: prefilter_benchmark LOG...
#include <fmt/core.h>
#include <re2/filtered_re2.h>
#include <re2/set.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <memory>
#include <numeric>
#include <span>

#include "evidence/logs/kind.h"
#include "rules/load/loader.h"
#include "text/pattern.h"

#ifdef DIAG_HAS_VECTORSCAN
#include <hs/hs.h>
#endif

namespace {

using Texts = std::vector<std::string>;

RE2::Options byte_options(bool case_sensitive = true) {
  RE2::Options options(RE2::Latin1);
  options.set_max_mem(std::int64_t{64} << 20);
  options.set_case_sensitive(case_sensitive);
  return options;
}

class PlainSet {
 public:
  explicit PlainSet(const Texts& expressions, bool case_sensitive = true)
      : set_(byte_options(case_sensitive), RE2::UNANCHORED) {
    for (const std::string& expression : expressions) set_.Add(expression, nullptr);
    set_.Compile();
  }

  std::vector<int> found_in(const std::string& text) const {
    std::vector<int> found;
    set_.Match(text, &found);
    return found;
  }

 private:
  RE2::Set set_;
};

// FilteredRE2 leaves the search for its plain texts to the caller; here an RE2::Set does it.
template <int kShortestText>
class Filtered {
 public:
  explicit Filtered(const Texts& expressions) : texts_(compile(expressions), false) {}

  std::vector<int> found_in(const std::string& text) const {
    std::vector<int> found;
    filter_.AllMatches(text, texts_.found_in(text), &found);
    return found;
  }

 private:
  Texts compile(const Texts& expressions) {
    int id = 0;
    for (const std::string& expression : expressions) filter_.Add(expression, byte_options(), &id);
    Texts texts;
    filter_.Compile(&texts);
    for (std::string& text : texts) text = RE2::QuoteMeta(text);
    return texts;
  }

  re2::FilteredRE2 filter_{kShortestText};
  PlainSet texts_;
};

#ifdef DIAG_HAS_VECTORSCAN
class Vectorscan {
 public:
  explicit Vectorscan(const Texts& expressions) {
    std::vector<const char*> sources;
    for (const std::string& expression : expressions) sources.push_back(expression.c_str());
    const std::vector<unsigned> flags(sources.size(), HS_FLAG_SINGLEMATCH | HS_FLAG_PREFILTER);
    std::vector<unsigned> ids(sources.size());
    std::iota(ids.begin(), ids.end(), 0);
    hs_database_t* database = nullptr;
    hs_compile_error_t* error = nullptr;
    if (hs_compile_multi(sources.data(), flags.data(), ids.data(), ids.size(), HS_MODE_BLOCK,
                         nullptr, &database, &error) != HS_SUCCESS) {
      fmt::print(stderr, "Vectorscan: {}\n", error->message);
      std::abort();
    }
    database_.reset(database, hs_free_database);
    hs_scratch_t* scratch = nullptr;
    hs_alloc_scratch(database, &scratch);
    scratch_.reset(scratch, hs_free_scratch);
  }

  std::vector<int> found_in(const std::string& text) const {
    std::vector<int> found;
    const auto note = [](unsigned id, auto /*from*/, auto /*to*/, unsigned /*flags*/, void* into) {
      static_cast<std::vector<int>*>(into)->push_back(static_cast<int>(id));
      return 0;
    };
    hs_scan(database_.get(), text.data(), text.size(), 0, scratch_.get(), note, &found);
    return found;
  }

 private:
  std::shared_ptr<hs_database_t> database_;
  std::shared_ptr<hs_scratch_t> scratch_;
};
#endif

double cpu_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

template <class Matcher>
void time_matcher(std::string_view name, const Texts& expressions, const Texts& lines) {
  constexpr int kRuns = 3;
  double bytes = 0;
  for (const std::string& line : lines) bytes += static_cast<double>(line.size());
  double start_up = 1e9;
  double first_pass = 1e9;
  double second_pass = 1e9;
  std::size_t matches = 0;
  for (int run = 0; run < kRuns; ++run) {
    double began = cpu_seconds();
    const Matcher matcher(expressions);
    start_up = std::min(start_up, cpu_seconds() - began);
    // The first pass also compiles what is lazy, and fills RE2's caches.
    for (double* best : {&first_pass, &second_pass}) {
      began = cpu_seconds();
      matches = 0;
      for (const std::string& line : lines) matches += matcher.found_in(line).size();
      *best = std::min(*best, cpu_seconds() - began);
    }
  }
  fmt::print("{:<16} start-up {:5.1f} ms, first pass {:6.1f} ms, then {:5.0f} MB/s, {} matches\n",
             name, start_up * 1e3, first_pass * 1e3, bytes / second_pass / 1e6, matches);
}

}  // namespace

int main(int argc, char** argv) {
  const auto vocabulary = diag::rules::built_in_vocabulary(diag::logs::make_kind({})->tables());
  Texts expressions;
  for (const diag::Row& row : vocabulary.rows("signatures")) {
    expressions.emplace_back(row.text("pattern"));
  }
  Texts lines;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    std::ifstream in(path);
    for (std::string line; std::getline(in, line);) lines.push_back(line);
  }
  fmt::print("{} signatures, {} lines\n", expressions.size(), lines.size());
  time_matcher<diag::PatternSet>("PatternSet", expressions, lines);
  time_matcher<Filtered<3>>("FilteredRE2(3)", expressions, lines);
  time_matcher<Filtered<5>>("FilteredRE2(5)", expressions, lines);
  time_matcher<PlainSet>("RE2::Set", expressions, lines);
#ifdef DIAG_HAS_VECTORSCAN
  time_matcher<Vectorscan>("Vectorscan", expressions, lines);
#endif
}
