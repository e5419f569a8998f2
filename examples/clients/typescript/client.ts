// Publishes a file, holds its conversation on standard input and output, and prints the grade.

import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { parse } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { durationMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError, createClient, type Client, type Interceptor, type Transport } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";

import { ErrorInfoSchema, RetryInfoSchema } from "./generated/google/rpc/error_details_pb.js";
import { AssessmentService } from "./generated/meno/v1/assessment_pb.js";
import { ContentService } from "./generated/meno/v1/content_pb.js";
import { Action, SessionService, Status, type Session } from "./generated/meno/v1/session_pb.js";

const USAGE = `Usage: node build/client.js ADDRESS FILE LEARNER
Set MENO_TOKEN to a platform's token if the server asks for one.`;
const PASSING = [Code.Unavailable, Code.DeadlineExceeded, Code.ResourceExhausted];
// A lost connection can also come as one of these, and then has no reason.
const LOST = [Code.Aborted, Code.Canceled, Code.Internal];
const CALL_MS = 30_000;
const PATIENCE_MS = 60_000;

const withToken: Interceptor = (next) => (request) => {
  if (process.env.MENO_TOKEN) request.header.set("authorization", `Bearer ${process.env.MENO_TOKEN}`);
  return next(request);
};

/** Every error of Meno's own has a reason. Match on that, and not on the message. */
function reasonOf(error: unknown): string {
  return ConnectError.from(error).findDetails(ErrorInfoSchema)[0]?.reason ?? "";
}

function mayPass(error: ConnectError): boolean {
  const reason = reasonOf(error);
  return PASSING.includes(error.code) || reason === "GRADE_PENDING" || (!reason && LOST.includes(error.code));
}

/** Sends the same request, with the same request id, until it is answered. Meno takes it only once. */
async function call<Request, Response>(
  method: (request: Request) => Promise<Response>,
  request: NoInfer<Request>,
): Promise<Response> {
  const giveUp = Date.now() + PATIENCE_MS;
  for (let backoffMs = 100; ; backoffMs = Math.min(backoffMs * 2, 2000)) {
    try {
      return await method(request);
    } catch (error) {
      if (!(error instanceof ConnectError && mayPass(error)) || Date.now() > giveUp) throw error;
      const delay = error.findDetails(RetryInfoSchema)[0]?.retryDelay;
      await sleep((delay ? durationMs(delay) : 0) + Math.random() * backoffMs);
    }
  }
}

async function takeTurn(
  sessions: Client<typeof SessionService>,
  { sessionId, sequence }: Session,
  line: string | undefined,
): Promise<Session | undefined> {
  try {
    const { session, reply } = await call(sessions.submitTurn, {
      requestId: randomUUID(),
      sessionId,
      expectedSequence: sequence,
      input: line === undefined ? { case: "action", value: Action.FINISH } : { case: "text", value: line },
    });
    console.log(`${reply?.text}\n`);
    return session;
  } catch (error) {
    if (!["STALE_SEQUENCE", "SESSION_ENDED"].includes(reasonOf(error))) throw error;
    // The learner answered in another window, or the session was closed. This turn cost nothing.
    const { session } = await call(sessions.getSession, { sessionId });
    console.log(`The session has moved on. ${session?.prompt?.text ?? ""}\n`);
    return session;
  }
}

async function describeGrade(transport: Transport, sessionId: string | undefined): Promise<string> {
  try {
    const { assessment } = await call(createClient(AssessmentService, transport).getAssessment, { sessionId });
    const { score, summary = "" } = assessment ?? {};
    // No score is not the same as 0.
    return score === undefined ? summary : `Score: ${score.toFixed(2)}. ${summary}`;
  } catch (error) {
    if (reasonOf(error) !== "GRADE_NOT_RELEASED") throw error;
    return "An instructor has yet to release the grade.";
  }
}

async function main([address, file, learnerId, ...rest]: string[]): Promise<void> {
  if (!address || !file || !learnerId || rest.length > 0) throw new Error(USAGE);
  // For TLS, use https.
  const baseUrl = `http://${address}`;
  const transport = createGrpcTransport({ baseUrl, interceptors: [withToken], defaultTimeoutMs: CALL_MS });

  const { name: contentId, base: fileName } = parse(file);
  const source = await readFile(file);
  await call(createClient(ContentService, transport).publishContent, { contentId, fileName, source });

  const sessions = createClient(SessionService, transport);
  let { session, reply } = await call(sessions.startSession, { requestId: randomUUID(), learnerId, contentId });
  console.log(`${reply?.text}\n`);

  const keyboard = createInterface({ input: process.stdin });
  const lines = keyboard[Symbol.asyncIterator]();
  try {
    while (session?.status === Status.ACTIVE) {
      // The end of the input finishes the session with what it has.
      session = await takeTurn(sessions, session, (await lines.next()).value);
    }
  } finally {
    keyboard.close();
  }
  console.log(await describeGrade(transport, session?.sessionId));
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error([reasonOf(error), ConnectError.from(error).rawMessage].filter(Boolean).join(": "));
  process.exitCode = 1;
}
