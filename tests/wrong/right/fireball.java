// A right fireball solution, for tests to put mistakes into.

import java.io.*;
import java.util.*;

public class Main {
    static final int[] DOWN = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT = {0, 1, 1, 1, 0, -1, -1, -1};
    static StreamTokenizer in;

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] arguments) throws IOException {
        in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        int n = next(), count = next(), steps = next();
        List<int[]> balls = new ArrayList<>();
        for (int i = 0; i < count; i++) balls.add(new int[] {next(), next(), next(), next(), next()});
        for (int k = 0; k < steps; k++) {
            // The mass, the speed, the count and the odd directions in each cell, counted from 1.
            int[][][] sums = new int[51][51][4];
            for (int[] ball : balls) {
                ball[0] = Math.floorMod(ball[0] - 1 + DOWN[ball[4]] * ball[3], n) + 1;
                ball[1] = Math.floorMod(ball[1] - 1 + RIGHT[ball[4]] * ball[3], n) + 1;
                int[] sum = sums[ball[0]][ball[1]];
                sum[0] += ball[2];
                sum[1] += ball[3];
                sum[2]++;
                sum[3] += ball[4] % 2;
            }
            List<int[]> after = new ArrayList<>();
            for (int[] ball : balls) {
                int[] sum = sums[ball[0]][ball[1]];
                if (sum[2] == 1) after.add(ball);
                if (sum[2] < 2 || sum[0] < 5) continue;
                for (int d = sum[3] % sum[2] == 0 ? 0 : 1; d < 8; d += 2)
                    after.add(new int[] {ball[0], ball[1], sum[0] / 5, sum[1] / sum[2], d});
                sum[2] = 0;
            }
            balls = after;
        }
        int total = 0;
        for (int[] ball : balls) total += ball[2];
        System.out.println(total);
    }
}
