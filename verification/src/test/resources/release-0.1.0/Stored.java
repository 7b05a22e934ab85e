/** Release 0.1.0 recorded, rewrote and reported on this program; the files beside it are its output. */
public class Stored {
  static long bucket(long time, long width) {
    return Math.floorDiv(time, width);
  }

  static int sum(int[] values, int d) {
    int sum = 0;
    for (int value : values) sum += value / d;
    return sum;
  }

  public static void main(String[] args) {
    int[] values = new int[20_000];
    long total = 0;
    for (int i = 0; i < values.length; i++) total += values[i] = (int) bucket(i * 100_003L, 48);
    System.out.println(total / (args.length + 2) + sum(values, 7) / 8);
  }
}
