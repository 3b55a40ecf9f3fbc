#pragma once

#include <array>
#include <string_view>

// What the platforms call an entry's parts, as JSON members and as CSV columns. The first that is
// there counts, and in JSON a dot may lead into an object.
namespace diag::exports {

inline constexpr auto kTextFields = std::to_array<std::string_view>(
    {"_raw", "textPayload", "@message", "message", "Message", "Content", "log", "line", "Line",
     "body.text", "body", "jsonPayload.message", "jsonPayload.log"});

inline constexpr auto kTimeFields = std::to_array<std::string_view>(
    {"@timestamp", "_time", "tsNs", "timestamp", "time", "date", "Date", "Time"});

inline constexpr auto kLevelFields = std::to_array<std::string_view>(
    {"level", "log.level", "Level", "severity", "status", "Status"});

inline constexpr auto kHostFields =
    std::to_array<std::string_view>({"kubernetes.pod_name",
                                     "kubernetes.pod.name",
                                     "resource.labels.pod_name",
                                     "labels.pod",
                                     "fields.pod",
                                     "k8s.pod.name",
                                     "resource.attributes.k8s.pod.name",
                                     "Pod Name",
                                     "pod_name",
                                     "pod",
                                     "host.name",
                                     "host",
                                     "Host",
                                     "hostname",
                                     "labels.host",
                                     "fields.host",
                                     "labels.instance",
                                     "fields.instance",
                                     "instance",
                                     "resource.labels.instance_id",
                                     "logStreamName",
                                     "@logStream"});

inline constexpr auto kStreamFields = std::to_array<std::string_view>(
    {"kubernetes.container_name", "kubernetes.container.name", "resource.labels.container_name",
     "labels.container", "fields.container", "k8s.container.name",
     "resource.attributes.k8s.container.name", "Container Name", "container_name", "container",
     "labels.filename", "fields.filename", "filename", "log.file.path", "source", "service",
     "Service"});

}  // namespace diag::exports
