#include "evidence/packets/parse/capture.h"

#include <fmt/core.h>

#include <algorithm>

namespace diag::packets {
namespace {

// A host's own capture has its address in every flow. Between just two hosts it could be either.
std::optional<Address> address_in_every(const std::deque<Flow>& flows) {
  std::optional<std::vector<Address>> candidates;
  for (const Flow& flow : flows) {
    const Address& one = flow.sides[0].end.address;
    const Address& other = flow.sides[1].end.address;
    if (one.is_loopback() || one == other) continue;
    if (!candidates) candidates = {one, other};
    std::erase_if(*candidates, [&](const Address& own) { return own != one && own != other; });
  }
  if (!candidates || candidates->size() != 1) return std::nullopt;
  return candidates->front();
}

void add_frame(const Frame& frame, std::int64_t number, Source& source, Capture& capture) {
  ++capture.packets;
  Packet packet = decode(frame);
  packet.mark = {number, frame.time};
  switch (packet.protocol) {
    case Packet::Protocol::tcp:
      capture.kerberos.add_segment(packet, capture.tcp.add(packet));
      break;
    case Packet::Protocol::udp:
      capture.kerberos.add_datagram(packet);
      capture.dns.add_datagram(packet);
      break;
    case Packet::Protocol::unreachable:
      capture.tcp.add_unreachable(packet);
      capture.kerberos.add_unreachable(packet);
      break;
    case Packet::Protocol::unread:
      source.count_unread(number, fmt::format("a packet of link type {}, {} bytes of it captured",
                                              frame.link_type, frame.bytes.size()));
      break;
    case Packet::Protocol::other: break;
  }
}

void read_frames(ByteStream& bytes, Filter& filter, const Window& window, Source& source,
                 Capture& capture) {
  WindowCutter cutter(window, [&](const Frame& frame, std::int64_t number) {
    if (filter.passes(frame)) add_frame(frame, number, source, capture);
  });
  try {
    const auto file = starts_as_pcap(bytes) ? open_pcap(bytes) : open_pcapng(bytes);
    while (const auto frame = file->next()) {
      ++source.lines;
      // A packet that the filter drops still advances the capture's end, which decides whether an
      // answer was overdue.
      capture.start = std::min(capture.start.value_or(frame->time), frame->time);
      capture.end = std::max(capture.end, frame->time);
      cutter.add(*frame, source.lines);
    }
    if (source.lines == 0) source.warn(std::nullopt, "the capture holds no packets");
  } catch (const ReadError& error) {
    source.warn(std::nullopt, fmt::format("the capture is cut off or damaged after {}: {}",
                                          counted(source.lines, "whole packet"), error.what()));
  }
  capture.since = cutter.finish();
  capture.until = window.until;
}

// An answer that was due after the window is not missing.
void narrow_to_window(Capture& capture) {
  const Duration first = capture.first_in_file = *capture.start;
  const Duration last = capture.last_in_file = capture.end;
  capture.start = std::clamp(capture.since.value_or(first), first, last);
  capture.end = std::clamp(capture.until.value_or(last), *capture.start, last);
}

}  // namespace

void read_capture(ByteStream& bytes, Filter filter, const Window& window, Source& source,
                  Models& models) {
  Capture capture{.file = source.name()};
  read_frames(bytes, filter, window, source, capture);
  if (!capture.start) return;
  if (source.unread_lines() == source.lines) {
    source.warn(std::nullopt,
                "no packet can be read: its link type is not supported, or the "
                "snapshot length cuts off the headers");
    return;
  }
  for (const Duration time : {*capture.start, capture.end}) {
    if (const auto stamp = from_unix_time(time)) source.hints.saw(*stamp);
  }
  narrow_to_window(capture);
  source.hints.describes_host = true;
  if (const auto own = address_in_every(capture.tcp.flows()))
    source.hints.addresses.insert(own->text());
  models.add(std::move(capture));
}

}  // namespace diag::packets
