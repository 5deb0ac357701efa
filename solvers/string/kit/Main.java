// Guess the string, one letter at a time: N + 1 questions. Can one question tell you about several letters?
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;

public class Main {
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    static void send(String command) {
        System.out.println(command);
        // Without this the judge may never see the command.
        System.out.flush();
    }

    static int ask(char[] word) throws IOException {
        send("? ".concat(new String(word)));
        return Integer.parseInt(in.readLine());
    }

    public static void main(String[] args) throws IOException {
        int n = Integer.parseInt(in.readLine());
        char[] word = new char[n], secret = new char[n];
        Arrays.fill(word, 'a');
        int base = ask(word);
        for (int i = 0; i < n; i++) {
            // If the letter here is d away from a, then it is 25 - d away from z.
            word[i] = 'z';
            secret[i] = (char) ('a' + (base + 25 - ask(word)) / 2);
            word[i] = 'a';
        }
        send("! ".concat(new String(secret)));
    }
}
