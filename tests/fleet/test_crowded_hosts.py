"""Many processes on one host."""

import crowds
from extracting import FleetTest, hosts_in
from program import report

FULL_DISK = b"""\
2026-12-26 00:31:19,500 ERROR [main] NodeManager: cannot write
java.io.IOException: No space left on device
\tat com.example.Disks.write(Disks.java:7)
"""


def container_log(number):
    return f"node1/userlogs/application_17735_0001/{crowds.container(number)}/stderr"


class Containers(FleetTest):
    def test_each_folder_is_a_process_of_the_node(self):
        result = report("inputs", self.folder(dict(crowds.containers(3))))
        self.assertEqual(hosts_in(result), ["node1"])
        self.assertEqual([each["process"] for each in result["inputs"]],
                         [crowds.container(number // 2) for number in range(6)])

    def test_one_fault_in_many_is_one_chain_and_no_suspect(self):
        result = report("diagnose", self.folder(dict(crowds.failing_containers(70))))
        self.assertEqual([len(chain["steps"]) for chain in result["chains"]], [2])
        self.assertEqual(result["suspects"], [])
        failing = {each["process"] for each in result["findings"] if each["rule"] == "app.errors"}
        self.assertEqual(len(failing), 70)

    def test_in_a_crowd_only_an_alarm_is_taken_for_the_cause_of_a_neighbours_failures(self):
        files = {container_log(number): crowds.calm_log(number) for number in range(70)}
        files[container_log(1)] = crowds.failing_log(1)
        stray = FULL_DISK.replace(b"No space left on device", b"the index is stale")
        for earlier, blamed in ((FULL_DISK, 0), (stray, 1)):
            files[container_log(0)] = crowds.calm_log(0) + earlier
            root, = (chain["steps"][0] for chain in report("diagnose", self.folder(files))["chains"]
                     if "app.errors" in [step["rule"] for step in chain["steps"]])
            self.assertIn(crowds.container(blamed), root["evidence"][0]["file"])

    def test_dumps_and_logs_pair_up(self):
        inputs = report("inputs", self.folder(dict(crowds.dumped_jvms(70))))["inputs"]
        owners = {(each["file"].rpartition("/")[0], each["process"]) for each in inputs}
        self.assertEqual((len(owners), len({process for _, process in owners})), (70, 70))
