import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The classic left join of "company,employee" with "company,salary". */
public final class ReduceSideJoin {
  private static final String EMPLOYEES_FILE = "join.employees";
  private static final String EMPLOYEE = "a:";
  private static final String SALARY = "b:";

  public static final class Tag extends Mapper<LongWritable, Text, Text, Text> {
    private String tag;

    @Override
    protected void setup(Context context) {
      String file = ((FileSplit) context.getInputSplit()).getPath().getName();
      tag = file.equals(context.getConfiguration().get(EMPLOYEES_FILE)) ? EMPLOYEE : SALARY;
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      String[] cells = line.toString().split(",", 2);
      context.write(new Text(cells[0]), new Text(tag + cells[1]));
    }
  }

  public static final class Pair extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text company, Iterable<Text> values, Context context) throws IOException, InterruptedException {
      List<String> employees = new ArrayList<>();
      List<String> salaries = new ArrayList<>();
      for (Text value : values) {
        String tagged = value.toString();
        (tagged.startsWith(EMPLOYEE) ? employees : salaries).add(tagged.substring(EMPLOYEE.length()));
      }
      if (salaries.isEmpty()) {
        salaries.add("null");
      }
      for (String employee : employees) {
        for (String salary : salaries) {
          context.write(company, new Text(employee + "," + salary));
        }
      }
    }
  }

  /** Takes EMPLOYEES SALARIES OUT REDUCERS. */
  public static void main(String[] args) throws Exception {
    Configuration settings = new Configuration();
    settings.set(EMPLOYEES_FILE, new Path(args[0]).getName());
    settings.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 100);
    Job job = Job.getInstance(settings, "reduce-side join");
    job.setMapperClass(Tag.class);
    job.setReducerClass(Pair.class);
    job.setNumReduceTasks(Integer.parseInt(args[3]));
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.setInputPaths(job, new Path(args[0]), new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
