#include "incident/heartbeats.h"

#include <map>

#include "gc/heartbeat.h"

namespace diag::incident {

void review_heartbeats(Survey& survey, const Request& request) {
  std::vector<const Fact*> everywhere;
  std::map<std::string, std::vector<const Fact*>> by_host;
  for (const Fact& fact : survey.facts) {
    everywhere.push_back(&fact);
    by_host[fact.place.host].push_back(&fact);
  }
  const auto of_the_fleet = gc::heartbeat_timeout_in(everywhere);
  std::map<std::string, std::optional<gc::HeartbeatTimeout>> timeouts;
  for (const auto& [host, facts] : by_host) {
    timeouts[host] = gc::choose_heartbeat_timeout(request.options.gc.heartbeat_timeout,
                                                  gc::heartbeat_timeout_in(facts), of_the_fleet);
  }
  std::vector<Assumption>& assumptions = survey.result.assumptions;
  std::erase_if(assumptions, [](const Assumption& assumption) {
    return assumption.flag == gc::kHeartbeatTimeoutFlag;
  });
  std::map<std::string, Assumption> assumed;
  for (Fact& fact : survey.facts) {
    if (fact.type != "gc.stall") continue;
    const std::optional<gc::HeartbeatTimeout>& timeout = timeouts.at(fact.place.host);
    if (!timeout) continue;
    gc::hold_against(*timeout, fact.fields);
    if (!timeout->assumed) continue;
    const Assumption assumption = gc::assumption_of(*timeout);
    assumed.emplace(assumption.summary, assumption);
  }
  for (const auto& entry : assumed) assumptions.push_back(entry.second);
}

}  // namespace diag::incident
