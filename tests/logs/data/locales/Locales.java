import java.text.DateFormat;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;

/**
 * Logs in the JVM's language on the 14th of each month of 2026, at 07:30:05 in odd months and at
 * 19:30:05 in even ones: with java.util.logging, and then with log4j's DATE and the locale's own.
 *
 * <pre>java -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Duser.language=de -Duser.country=DE Locales</pre>
 */
public class Locales {
  static Date in(int month) {
    return new GregorianCalendar(2026, month, 14, month % 2 == 0 ? 7 : 19, 30, 5).getTime();
  }

  public static void main(String[] arguments) {
    String name = Locale.getDefault() + " " + System.getProperty("java.specification.version");
    System.out.println("=== " + name + " logging");
    for (int month = 0; month < 12; month++) {
      Level level = new Level[] {Level.INFO, Level.WARNING, Level.SEVERE}[month % 3];
      LogRecord record = new LogRecord(level, "month " + (month + 1));
      record.setMillis(in(month).getTime());
      record.setSourceClassName("shop.Cart");
      record.setSourceMethodName("run");
      System.out.print(new SimpleFormatter().format(record));
    }
    print(name + " log4j", new SimpleDateFormat("dd MMM yyyy HH:mm:ss,SSS"));
    if ("zh ja ko".contains(Locale.getDefault().getLanguage())) {
      print(name + " own", DateFormat.getDateTimeInstance());
    }
  }

  static void print(String name, DateFormat format) {
    System.out.println("=== " + name);
    for (int month = 0; month < 12; month++) {
      System.out.println(format.format(in(month)) + " INFO [main] month " + (month + 1));
    }
  }
}
