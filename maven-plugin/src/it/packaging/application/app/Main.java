package app;

public class Main {
  public static void main(String[] args) {
    long[] times = java.util.stream.LongStream.range(0, 6000).toArray();
    int width = Integer.parseInt(args[0]);
    long sum = 0;
    for (long bucket : lib.Buckets.of(times, width)) {
      sum += bucket / width;
    }
    System.out.println(sum);
  }
}
