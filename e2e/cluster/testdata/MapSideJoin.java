import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The classic inner join of "company TAB id" with a cached "id TAB address". */
public final class MapSideJoin {
  public static final class LookUp extends Mapper<LongWritable, Text, Text, Text> {
    private final Map<String, String> addresses = new HashMap<>();

    @Override
    protected void setup(Context context) throws IOException {
      for (String line : Files.readAllLines(new File(context.getCacheFiles()[0].getPath()).toPath())) {
        String[] cells = line.split("\t", 2);
        addresses.put(cells[0], cells[1]);
      }
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      String[] cells = line.toString().split("\t", 2);
      String address = addresses.get(cells[1]);
      if (address != null) {
        context.write(new Text(cells[0]), new Text(address));
      }
    }
  }

  /** Takes COMPANIES ADDRESSES OUT SPLIT_SIZE. */
  public static void main(String[] args) throws Exception {
    Configuration settings = new Configuration();
    settings.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 100);
    Job job = Job.getInstance(settings, "map-side join");
    job.setMapperClass(LookUp.class);
    job.setNumReduceTasks(0);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    job.addCacheFile(new File(args[1]).toURI());
    FileInputFormat.setInputPaths(job, new Path(args[0]));
    FileInputFormat.setMaxInputSplitSize(job, Long.parseLong(args[3]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
