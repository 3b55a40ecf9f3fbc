#include "evidence/sockets/facts/facts.h"

namespace diag::sockets {

std::vector<FactType> socket_fact_types() {
  const FieldSpec state{"state", Type::text, "in Linux netstat's spelling, or UNKNOWN"};
  const FieldSpec direction{"direction", Type::text, "inbound, outbound or unknown"};
  const FieldSpec port{"port", Type::id, "the service's: local if inbound, else the peer's"};
  const FieldSpec port_name{"port_name", Type::text, "the port as text, or its unknown name"};
  const FieldSpec service{"service", Type::text, "what usually listens on that port"};
  const FieldSpec program{"program", Type::text, "the owner's command name"};
  const FieldSpec unread{"unread", Type::count, "sockets with data waiting in the receive queue"};
  const FieldSpec limit{"limit", Type::count, "the process's limit on descriptors"};
  const FieldSpec snapshots{"snapshots", Type::count, "comparable snapshots"};
  const FieldSpec whole{"whole", Type::flag,
                        "the listing has its heading, and shows no sign of a cut or a filter"};
  const FieldSpec as_of{std::string(kAsOf), Type::time, "the snapshot that the counts are from"};
  std::vector<FactType> types = {
      {"sockets.tally",
       "One process's TCP sockets of one state, direction and port, over all peers.",
       {as_of,
        state,
        direction,
        port,
        port_name,
        service,
        program,
        {"count", Type::count, "in the last snapshot"},
        {"share", Type::ratio, "of the host's sockets in that state"},
        {"row_share", Type::ratio, "of all the listing's TCP sockets"},
        whole,
        {"peers", Type::count, "distinct peer addresses"},
        {"peer", Type::node, "the peer with the most"},
        {"peer_count", Type::count, "sockets with that peer"},
        unread,
        {"unread_share", Type::ratio, "unread, of count"},
        {"unaccepted", Type::count, "inbound sockets that the process has not accepted"},
        snapshots,
        {"first_count", Type::count, "in the first snapshot"},
        {"peak", Type::count, "in the snapshot with the most"},
        {"growth", Type::count, "count less first_count; unknown with one snapshot"},
        {"per_minute", Type::number, "growth per minute"},
        {"persisting", Type::ratio, "of those in the snapshot before the last, still there"},
        limit,
        {"limit_share", Type::ratio, "count, of limit"},
        {"until_limit", Type::duration,
         "until the process's sockets fill the limit at this rate"}}},
      {"sockets.connections",
       "One process's TCP sockets of one state, direction and port, with one peer.",
       {as_of,
        state,
        direction,
        port,
        port_name,
        service,
        {"peer", Type::node, "address:port if outbound, else the address"},
        {"count", Type::count, "in the snapshot with the most"},
        unread}},
      {"sockets.destination",
       "The host's outbound sockets to one address and port, in any state. Each takes a local "
       "port.",
       {as_of,
        port,
        port_name,
        service,
        {"peer", Type::node, "address:port"},
        {"count", Type::count, "in the snapshot with the most"},
        {"time_wait", Type::count, "those in TIME_WAIT"}}},
      {"sockets.listener",
       "A listening port, as it was when its accept queue was longest.",
       {port,
        port_name,
        service,
        program,
        {"queued", Type::count, "connections waiting to be accepted"},
        {"backlog", Type::count, "the queue's limit, which only ss prints; full is one more"},
        snapshots,
        {"last_queued", Type::count, "waiting in the last snapshot"}}},
      {"sockets.closed-port",
       "A port that listened in a whole listing, and does not in the host's last.",
       {port,
        port_name,
        service,
        program,
        {"clients", Type::count, "its connections when it was last seen"},
        {"snapshots", Type::count, "listings that show it"},
        {"process_gone", Type::flag, "its process has no socket left"}}},
      {"sockets.standing-queue",
       "One process's connections with one peer whose queues hold data, and have not moved up to "
       "the last snapshot.",
       {direction,
        port,
        port_name,
        service,
        program,
        {"peer", Type::node, "address:port if outbound, else the address"},
        {"unread", Type::bytes, "received, and not read by the process"},
        {"unsent", Type::bytes, "written, and not taken by the peer"},
        {"snapshots", Type::count, "consecutive snapshots that show the same queues"}}},
      {"sockets.descriptors",
       "One process's descriptors, in the lsof listing that shows the most.",
       {as_of,
        program,
        {"open", Type::count, "all of them; unknown if only sockets were listed"},
        {"sockets", Type::count, "sockets of any protocol"},
        {"connections", Type::count, "TCP sockets whose ends lsof could name"},
        {"dead_sockets", Type::count, "TCP sockets that the kernel no longer lists"},
        {"files", Type::count, "files and folders"},
        {"pipes", Type::count, "pipes"},
        whole,
        limit,
        {"limit_share", Type::ratio, "open, or else sockets, of limit"}}},
  };
  FactType unclosed{"sockets.unclosed",
                    "One process's CLOSE_WAIT that are not inbound, over all ports and peers.",
                    {{"ports", Type::count, "distinct ports"},
                     {"most_to_one_port", Type::count, "sockets with the commonest of them"}}};
  for (const FieldSpec& field : types.front().fields) {
    if (is_one_of(field.name, kFieldsOverPorts)) unclosed.fields.push_back(field);
  }
  types.push_back(std::move(unclosed));
  return types;
}

}  // namespace diag::sockets
