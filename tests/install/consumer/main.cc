// usage: consumer PATH [FLAG]...   with the flags of diag diagnose that libdiag::Options has.
// Prints all that libdiag returns, a field to a line, and then the report.
#include <libdiag.h>

#include <future>
#include <iostream>

namespace {

void print(const std::vector<libdiag::Citation>& evidence) {
  for (const auto& cited : evidence) {
    std::cout << cited.file << '\n' << cited.line << '\n' << cited.text << '\n';
  }
}

void print(const libdiag::Chain& chain) {
  std::cout << chain.title << '\n' << static_cast<int>(chain.confidence) << '\n';
  for (const auto& action : chain.actions) std::cout << action << '\n';
  for (const auto& step : chain.steps) {
    std::cout << step.rule << '\n' << step.host << '\n' << step.summary << '\n';
    std::cout << step.observed << '\n';
    for (const auto cause : step.causes) std::cout << cause << '\n';
    print(step.evidence);
  }
}

void print(const libdiag::Diagnosis& diagnosis) {
  for (const auto& chain : diagnosis.chains) print(chain);
  for (const auto& finding : diagnosis.findings) {
    std::cout << finding.rule << '\n' << finding.host << '\n' << finding.summary << '\n';
    std::cout << static_cast<int>(finding.severity) << '\n';
    print(finding.evidence);
  }
  for (const auto& warning : diagnosis.warnings) std::cout << warning << '\n';
  std::cout << '\f' << diagnosis.report;
}

}  // namespace

int main(int argc, char** argv) {
  libdiag::Options options;
  for (int at = 2; at < argc; ++at) {
    const std::string flag = argv[at];
    if (flag == "--redact") options.redact = true;
    if (flag == "--format") options.format = argv[++at];
    if (flag == "--encoding") options.encoding = argv[++at];
    if (flag == "--tz") options.zone = argv[++at];
    if (flag == "--rules") options.rule_folders.emplace_back(argv[++at]);
  }
  try {
    const auto ask = [&] { return libdiag::diagnose({argv[1]}, options); };
    auto meanwhile = std::async(std::launch::async, ask);
    const libdiag::Diagnosis diagnosis = ask();
    print(diagnosis);
    return diagnosis.report == meanwhile.get().report ? 0 : 1;
  } catch (const libdiag::Error& error) {
    std::cout << error.what();
    return 2;
  }
}
