import java.io.File;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.logaggregation.AggregatedLogFormat;

/** Aggregates USERLOGS/APPLICATION/CONTAINER/* into FILE, with the writer that YARN's nodes use. */
public class Aggregate {
  public static void main(String[] arguments) throws Exception {
    Configuration configuration = new Configuration();
    configuration.set("yarn.nodemanager.log-aggregation.compression-type", "gz");
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    try (AggregatedLogFormat.LogWriter writer = new AggregatedLogFormat.LogWriter()) {
      writer.initialize(configuration, new Path(arguments[1]), user);
      writer.writeApplicationOwner("etl");
      for (File container : new File(arguments[0]).listFiles()[0].listFiles()) {
        ContainerId id = ContainerId.fromString(container.getName());
        writer.append(new AggregatedLogFormat.LogKey(id),
            new AggregatedLogFormat.LogValue(List.of(arguments[0]), id, user.getShortUserName()));
      }
    }
  }
}
