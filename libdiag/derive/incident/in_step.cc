#include "derive/incident/in_step.h"

#include <fmt/core.h>

#include <algorithm>

#include "text/pattern.h"

namespace diag::derive {
namespace {

constexpr std::chrono::seconds kInStep(2);

bool begin_together(const Trouble& cause, const Trouble& effect) {
  return std::chrono::abs(cause.first - effect.first) <= kInStep;
}

// Whether `count` failures, from the first of `cause` until `last`, are those that `effect` saw.
bool in_step(const Trouble& cause, std::int64_t count, const Timestamp& last,
             const Trouble& effect) {
  if (10 * std::abs(count - effect.count) <= effect.count &&
      std::chrono::abs(last - effect.last) <= kInStep)
    return true;
  // A log that was copied earlier lacks the last of them.
  const auto& copied = cause.log->stream->span.end;
  const Duration gap = effect.usual_gap();
  if (!copied || *copied >= effect.last || gap <= Duration::zero()) return false;
  const std::int64_t by_then = 1 + (*copied - effect.first) / gap;
  return count >= 3 && 2 * by_then > effect.count && 10 * std::abs(count - by_then) <= by_then &&
         *copied - last <= gap + kInStep;
}

// One exception has a template for each route that it fails, so those count together.
bool kin_in_step(const Trouble& cause, const Trouble& effect, Duration just_before) {
  const std::string key = exception_key(cause);
  if (key.empty() || std::chrono::abs(cause.first - effect.first) > just_before) return false;
  std::int64_t count = 0;
  Timestamp last = cause.last;
  for (const Trouble* kin : cause.log->troubles) {
    if (!kin->is_candidate() || kin->first < cause.first || kin->first > effect.last ||
        exception_key(*kin) != key)
      continue;
    count += kin->count;
    last = std::max(last, kin->last);
  }
  return in_step(cause, count, last, effect);
}

}  // namespace

bool is_requests(const Trouble& trouble) {
  return trouble.fact->fields.text("template").starts_with("requests ");
}

bool quotes_5xx(const Trouble& trouble) {
  static const Pattern status(R"([ =]50[0-4]\b)");
  return status.found_in(trouble.fact->fields.text("message"));
}

std::optional<Trouble::Cause> failing_in_step(const Trouble& effect,
                                              const Investigation& investigation,
                                              const Precedence& precedence) {
  if (effect.sort != Trouble::Sort::records || !effect.dated || effect.count < 3 ||
      !effect.peers.empty())
    return std::nullopt;
  const auto mirrors = [&](const Trouble& cause) {
    if (cause.sort != Trouble::Sort::records || cause.weight < Trouble::Weight::error ||
        !begin_together(cause, effect) || is_requests(cause))
      return false;
    // Other clients fail in step with it too, but they quote the status.
    const bool is_client = quotes_5xx(cause) || (!cause.peers.empty() &&
                                                 cause.peers.front().place->host == effect.host());
    return !is_client && (in_step(cause, cause.count, cause.last, effect) ||
                          kin_in_step(cause, effect, precedence.just_before()));
  };
  Trouble* best = nullptr;
  for (const auto& [name, host] : investigation.hosts) {
    if (name != effect.host()) best = precedence.best_on(name, effect, mirrors, best);
  }
  if (best == nullptr) return std::nullopt;
  return Trouble::Cause{
      best, fmt::format("as many requests failed on {} in the same seconds", best->host()), false};
}

}  // namespace diag::derive
