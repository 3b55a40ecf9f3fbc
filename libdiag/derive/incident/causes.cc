#include "derive/incident/causes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "derive/incident/host_graph.h"
#include "derive/incident/in_step.h"
#include "derive/incident/mentions.h"

namespace diag::derive {
namespace {

using std::chrono::seconds;
using Weight = Trouble::Weight;
using Cause = Trouble::Cause;

class CauseFinder {
 public:
  explicit CauseFinder(Investigation& investigation)
      : investigation_(investigation),
        graph_(investigation),
        precedence_(investigation),
        mentions_(investigation, precedence_) {}

  void follow_back(Trouble& effect) {
    for (Trouble* step = &effect; step != nullptr && asked_.insert(step).second;) {
      step->cause = cause_of(*step);
      if (!step->cause) step->likely_peer = graph_.sole_guess(*step);
      if (!step->cause && !step->likely_peer) step->likely_peer = peer_named_before(*step);
      if (!step->cause && !step->likely_peer) step->likely_peer = peer_named_alongside(*step);
      step = step->cause ? step->cause->trouble : nullptr;
    }
  }

 private:
  std::optional<Cause> cause_of(const Trouble& effect) const {
    if (effect.sort == Trouble::Sort::stop) return std::nullopt;
    if (auto cause = mentions_.quoted_by(effect)) return cause;
    if (auto cause = mentions_.answered_by(effect)) return cause;
    if (auto cause = on_named_peer(effect)) return cause;
    if (auto cause = on_own_host(effect)) return cause;
    if (auto cause = mentions_.about_same_thing(effect)) return cause;
    // A proxy's access log names no upstream, and a client may log only the status that it got.
    if (auto cause = is_requests(effect) ? failing_in_step(effect, investigation_, precedence_)
                                         : std::nullopt)
      return cause;
    if (is_inward(effect) && effect.weight == Weight::alarm) return std::nullopt;
    if (auto cause = on_connected_host(effect)) return cause;
    return effect.points_outward() && quotes_5xx(effect)
               ? failing_in_step(effect, investigation_, precedence_)
               : std::nullopt;
  }

  // A client often names its server only when the connection breaks, and not as its retries fail.
  std::optional<Node> peer_named_before(const Trouble& effect) const {
    if (!effect.points_outward() || !effect.fact->fields["names"].as<TextList>()->empty())
      return std::nullopt;
    std::optional<Node> named;
    for (const Trouble* earlier : effect.log->troubles) {
      if (!earlier->points_outward() || earlier->peers.empty() || earlier->over ||
          !precedence_.precedes(*earlier, effect))
        continue;
      if (named && named->place->host != earlier->peers.front().place->host) return std::nullopt;
      named = earlier->peers.front();
    }
    return named;
  }

  // A library logs each failed connection with its server, and its caller only the failed call.
  std::optional<Node> peer_named_alongside(const Trouble& effect) const {
    if (!effect.points_outward() || !effect.fact->fields["names"].as<TextList>()->empty())
      return std::nullopt;
    const Duration near = precedence_.just_before();
    for (const Trouble* other : effect.log->troubles) {
      if (other->is_candidate() && other->points_outward() && !other->peers.empty() &&
          other->count >= 3 && std::chrono::abs(other->first - effect.first) <= near &&
          std::chrono::abs(other->last - effect.last) <= near)
        return other->peers.front();
    }
    return std::nullopt;
  }

  std::optional<Cause> on_named_peer(const Trouble& effect) const {
    Trouble* best = nullptr;
    for (const Node& peer : effect.peers) {
      // A server names its clients too, and their errors are not its cause.
      const auto fits = [&](const Trouble& cause) {
        const bool answers_back = std::ranges::any_of(
            cause.peers, [&](const Node& named) { return named.place->host == effect.host(); });
        return says_more(cause, effect) && !(answers_back && cause.points_outward()) &&
               !(is_inward(effect) && cause.first > effect.first + seconds(1));
      };
      best = precedence_.best_on(peer.place->host, effect, fits, best);
    }
    if (best == nullptr) return std::nullopt;
    return Cause{best, fmt::format("the error names {}", best->host())};
  }

  // An error cannot have cut off a peer that was failing to answer already.
  bool peer_failed_before(const Trouble& cause, const Trouble& effect) const {
    if (effect.peers.empty() || cause.weight == Weight::alarm) return false;
    return std::ranges::any_of(effect.log->troubles, [&](const Trouble* earlier) {
      return earlier->points_outward() && earlier->first < cause.first && !earlier->peers.empty() &&
             earlier->peers.front().place->host == effect.peers.front().place->host &&
             precedence_.precedes(*earlier, effect);
    });
  }

  std::optional<Cause> on_own_host(const Trouble& effect) const {
    const auto fits = [&](const Trouble& cause) {
      if (cause.sort != Trouble::Sort::records) return false;
      if (cause.first > effect.first && effect.sort == Trouble::Sort::records &&
          !effect.is_bare_outcome())
        return false;
      if (effect.sort == Trouble::Sort::silence)
        return cause.weight >= Weight::error && cause.novelty == Trouble::Novelty::fresh &&
               (effect.over || !cause.over);
      if (effect.is_bare_outcome())
        return cause.weight >= Weight::notable &&
               (!cause.is_bare_outcome() || cause.first < effect.first);
      if (effect.points_outward()) {
        return gives_up_on(effect, cause) || (is_inward(cause) && cause.weight >= Weight::error &&
                                              !peer_failed_before(cause, effect));
      }
      return is_inward(cause) && cause.weight >= effect.weight &&
             !(effect.tones.has(Tone::defect) && cause.over);
    };
    Trouble* best = precedence_.best_on(effect.host(), effect, fits);
    if (best == nullptr) return std::nullopt;
    return Cause{best, best->log == effect.log ? "it follows in the same log"
                                               : "it follows on the same host"};
  }

  std::optional<Cause> on_connected_host(const Trouble& effect) const {
    const auto is_grave = [&](const Trouble& cause) {
      if (cause.sort == Trouble::Sort::stop) return effect.points_outward();
      if (is_inward(effect)) {
        return (cause.weight == Weight::alarm || cause.ends_process) &&
               cause.first <= effect.first &&
               effect.onset - cause.first <= precedence_.just_before();
      }
      return is_inward(cause) && cause.weight >= Weight::error && says_more(cause, effect);
    };
    if (effect.peers.empty()) {
      const std::vector<HostGraph::Guess> guesses = graph_.guess_peers(effect);
      Trouble* best = nullptr;
      const auto fits = [&](const Trouble& cause) {
        return cause.sort != Trouble::Sort::silence && says_more(cause, effect) &&
               !(cause.points_outward() && cause.weight < Weight::error);
      };
      for (const HostGraph::Guess& guess : guesses)
        best = precedence_.best_on(guess.host, effect, fits, best);
      if (best != nullptr)
        return Cause{best,
                     std::ranges::find(guesses, best->host(), &HostGraph::Guess::host)->because,
                     false};
    }
    // An error that names who did not answer is no sign of another host's trouble.
    if (effect.tones.has(Tone::defect) || (effect.points_outward() && !effect.peers.empty()))
      return std::nullopt;
    Trouble* best = nullptr;
    for (const std::string& host : graph_.near(effect.host()))
      best = precedence_.best_on(host, effect, is_grave, best);
    if (best == nullptr) return std::nullopt;
    return Cause{best,
                 fmt::format("the evidence connects {} with {}, whose trouble came just before",
                             effect.host(), best->host()),
                 false};
  }

  Investigation& investigation_;
  HostGraph graph_;
  Precedence precedence_;
  Mentions mentions_;
  std::set<const Trouble*> asked_;
};

// Within one host only the first trouble and the last are told.
void shorten_way_on_host(Trouble& effect) {
  while (effect.cause && effect.cause->trouble->host() == effect.host()) {
    const Trouble& between = *effect.cause->trouble;
    if (!between.cause || between.cause->trouble->host() != effect.host() || between.ends_process)
      return;
    effect.cause = {between.cause->trouble, "it follows on the same host"};
  }
}

// A client's errors change as its server goes down and comes back broken. If the first lead
// nowhere, the later ones that do speak for the impact.
void lead_with_what_is_explained(Impact& impact, CauseFinder& finder) {
  const Trouble& lead = impact.lead();
  if (impact.sort != Impact::Sort::failing || lead.cause || !lead.points_outward() ||
      !lead.peers.empty())
    return;
  const auto explained = std::ranges::find_if(impact.troubles, [&](Trouble* later) {
    if (later->first < lead.last || later->count < 3 || later->over) return false;
    finder.follow_back(*later);
    return later->cause && later->cause->trouble->host() != later->host();
  });
  if (explained != impact.troubles.end())
    std::rotate(impact.troubles.begin(), explained, explained + 1);
}

}  // namespace

void find_causes(Investigation& investigation, std::deque<Impact>& impacts) {
  if (impacts.empty()) return;
  CauseFinder finder(investigation);
  for (Impact& impact : impacts) {
    const bool stalled = impact.sort == Impact::Sort::stalled;
    if (impact.severe || stalled) finder.follow_back(impact.lead());
    if (impact.severe) lead_with_what_is_explained(impact, finder);
    if (stalled) impact.severe = impact.lead().cause.has_value();
  }
  std::set<const Trouble*> told;
  for (const Impact& impact : impacts) {
    for (Trouble* step = &impact.lead(); impact.severe && !impact.over && step != nullptr;
         step = step->cause ? step->cause->trouble : nullptr) {
      shorten_way_on_host(*step);
      told.insert(step);
    }
  }
  // Lesser failures elsewhere belong to a chain if they follow straight from one of its steps.
  for (Impact& impact : impacts) {
    Trouble& lead = impact.lead();
    if (impact.severe || impact.sort != Impact::Sort::failing || told.empty() ||
        told.contains(&lead))
      continue;
    finder.follow_back(lead);
    impact.joins_chain = lead.cause && told.contains(lead.cause->trouble);
  }
}

}  // namespace diag::derive
