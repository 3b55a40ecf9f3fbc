#include "command.h"

namespace diag::cli {

Command triage_command(Invocation& invocation) {
  Command command =
      evidence_command(invocation, "triage", "Say why a CI job failed", {"github", "junit"});
  command.examples = {"diag triage job.log", "diag triage logs/",
                      "diag triage job.log --baseline green.log",
                      "diag triage --format github build.log"};
  return command;
}

}  // namespace diag::cli
