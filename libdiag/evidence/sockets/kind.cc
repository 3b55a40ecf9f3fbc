#include "evidence/sockets/kind.h"

#include "evidence/sockets/facts/facts.h"
#include "evidence/sockets/facts/statistics_facts.h"
#include "evidence/sockets/parse/reader.h"
#include "evidence/sockets/view/detail.h"

namespace diag::sockets {
namespace {

constexpr const char* kLimitsFact = "host.limits";

class SocketsKind final : public KindOf<Listings, HostSockets> {
 public:
  explicit SocketsKind(Options options) : options_(std::move(options)) {}

  Traits traits() const override {
    return {
        .name = "sockets",
        .noun = "socket listing",
        .scope = Scope::host,
        .lists = {"snapshots", "trends", "descriptors", "counters", "counter_growth", "summaries"},
        .reads = {kLimitsFact}};
  }

  Routing routing() const override { return {.priority = 30}; }

  std::vector<TableSpec> tables() const override { return {Services::table()}; }
  void load_vocabulary(const Vocabulary& vocabulary) override { services_ = Services(vocabulary); }
  std::vector<FactType> fact_types() const override {
    std::vector<FactType> types = socket_fact_types();
    for (FactType& type : statistics_fact_types()) types.push_back(std::move(type));
    return types;
  }

  std::unique_ptr<Reader> make_reader(Source& source) const override {
    return std::make_unique<ListingReader>(source, services_, options_.state);
  }

 private:
  HostSockets analyse(ParsedFiles<Listings> files, const MeasureContext& context,
                      Measurements& measured) const override {
    HostSockets host{.services = services_,
                     .listings = count_sockets(files, context, services_),
                     .stated_limit = options_.descriptor_limit,
                     .limits = context.host_facts(kLimitsFact)};
    const std::vector<History> histories = histories_of(host.listings);
    host.series = follow_series(histories);
    host.unclosed = follow_unclosed(histories);
    measured.facts = socket_facts(host);
    add_statistics_facts(files, context, measured.facts);
    return host;
  }

  void show(const HostSockets& host, const HostSockets* /*baseline*/, const ViewContext& context,
            View& view) const override {
    add_detail(view, host, options_, context);
  }

  Options options_;
  Services services_;
};

}  // namespace

std::unique_ptr<Kind> make_kind(const Options& options) {
  return std::make_unique<SocketsKind>(options);
}

}  // namespace diag::sockets
