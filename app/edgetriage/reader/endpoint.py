"""The only code that speaks to the model, at an OpenAI-compatible address."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from edgetriage.config.settings import Settings
from edgetriage.reader.prompt import Prompt, Reply
from edgetriage.report.digest import digest_of

# A reply has under 100 tokens. The rest is for models that reason first.
_MOST_TOKENS = 4_000
GARBLED = "its reply does not fit the schema"


@dataclass(frozen=True)
class CallResult:
    reply: Reply | None = None
    fault: str = ""
    """Why there is no reply, in our own words."""
    tokens_in: int = 0
    tokens_out: int = 0


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    api_key: str = field(repr=False)
    timeout: float

    @property
    def id(self) -> str:
        """Names the address and the model, for which an exam's result and replies are kept."""
        return digest_of(self.url, self.model)[:16]

    def call(self, prompt: Prompt) -> CallResult:
        """Makes one call, which ends within the time limit. A failure is a result too."""
        import openai  # It takes most of a second, which a kept reply does not need.

        try:
            # The library's own limit is for each read, and lets a trickling reply go on for ever.
            return asyncio.run(asyncio.wait_for(self._call(prompt), self.timeout))
        except (TimeoutError, openai.APITimeoutError):
            return CallResult(fault=f"it did not reply within {self.timeout:g} seconds")
        except openai.APIStatusError as error:
            return CallResult(fault=f"it answered with HTTP status {error.status_code}")
        except openai.APIConnectionError:
            return CallResult(fault="it could not be reached")
        except (openai.OpenAIError, ValueError, TypeError, AttributeError, LookupError):
            # The library hands on whatever the server sent, unchecked.
            return CallResult(fault="what it sent is no chat completion")

    async def _call(self, prompt: Prompt) -> CallResult:
        import openai

        async with openai.AsyncOpenAI(
            base_url=self.url,
            api_key=self.api_key,
            max_retries=0,
            timeout=self.timeout,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        ) as client:
            # The library takes these from the environment, where they are for other programs.
            client.organization = client.project = None
            completion = await client.chat.completions.create(
                model=self.model,
                messages=[
                    {"role": "system", "content": prompt.instructions},
                    {"role": "user", "content": prompt.material},
                ],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "choice", "strict": True, "schema": prompt.schema},
                },
                max_completion_tokens=_MOST_TOKENS,
            )
        reply, usage = (
            prompt.reply_in(completion.choices[0].message.content or ""),
            completion.usage,
        )
        tokens = (usage.prompt_tokens, usage.completion_tokens) if usage else (0, 0)
        counts = (n if isinstance(n, int) and 0 <= n < 10**9 else 0 for n in tokens)
        return CallResult(reply, "" if reply else GARBLED, *counts)


def endpoint_of(settings: Settings) -> Endpoint:
    # With no key of ours, the library would send the environment's OPENAI_API_KEY to this address.
    key = settings.reader_api_key.get_secret_value().strip() if settings.reader_api_key else ""
    url, model = settings.reader_url or "", settings.reader_model or ""
    return Endpoint(url, model, key or "none", settings.reader_timeout)


def folder_of(settings: Settings) -> Path:
    """Where the docs indexes are, and what the terminal and the Action keep of the reader."""
    chosen = settings.reader_path and settings.reader_path.expanduser()
    return chosen or platformdirs.user_data_path("edgetriage") / "reader"
