package io.magicdiv.examples;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Routes hashed keys to as many shards as the argument says. */
public final class ShardKeys {
  private final int shards;

  private ShardKeys(int shards) {
    this.shards = shards;
  }

  public static void main(String[] args) {
    ShardKeys router = new ShardKeys(Timing.argument(args, "48"));
    int[] hashes = new SplittableRandom(2).ints(100_000).toArray();
    int[] routes = new int[hashes.length];
    Timing.repeat(hashes.length, () -> router.route(hashes, routes));
    System.out.println("checksum of the routes: " + Arrays.hashCode(routes));
  }

  private void route(int[] hashes, int[] routes) {
    for (int i = 0; i < hashes.length; i++) {
      routes[i] = Math.floorMod(hashes[i], shards);
    }
  }
}
