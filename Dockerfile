# docker build -t edgetriage .                             the service
# docker build -t edgetriage:sandbox --target sandbox .    the same, able to re-run snippets
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
WORKDIR /src
COPY requirements requirements
RUN python3 -m venv /opt/edgetriage \
    && /opt/edgetriage/bin/pip install --no-cache-dir --no-deps --require-hashes -r requirements/service.txt
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY knowledge knowledge
RUN /opt/edgetriage/bin/pip install --no-cache-dir --no-deps . && /opt/edgetriage/bin/pip check

FROM build AS build-sandbox
# PyPI's torch for Linux brings 3 GB of CUDA libraries.
ARG TORCH_WHEELS=https://download.pytorch.org/whl/cpu/torch/
ARG TORCHVISION_WHEELS=https://download.pytorch.org/whl/cpu/torchvision/
# An environment of its own, because a script can read every package in the one that runs it.
RUN python3 -m venv /opt/executorch \
    && /opt/executorch/bin/pip install --no-cache-dir --no-deps --require-hashes -r requirements/sandbox.txt \
    && /opt/executorch/bin/pip install --no-cache-dir --find-links "$TORCH_WHEELS" \
        --find-links "$TORCHVISION_WHEELS" torch==2.13.0 torchvision timm transformers pytest \
    && EDGETRIAGE_RUNTIMES_PATH=/opt/runtimes /opt/edgetriage/bin/edgetriage runtimes link 1.5.1 /opt/executorch/bin/python

FROM ${BASE} AS base
RUN useradd --uid 10001 --user-group --create-home --home-dir /var/lib/edgetriage edgetriage \
    && install -d -o edgetriage -g edgetriage /var/lib/edgetriage/runtimes
ENV PATH=/opt/edgetriage/bin:$PATH
ENV XDG_CACHE_HOME=/tmp/cache
WORKDIR /var/lib/edgetriage
ENTRYPOINT ["edgetriage"]

FROM base AS sandbox
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap libseccomp2 \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build-sandbox /opt /opt
ENV EDGETRIAGE_RUNTIMES_PATH=/var/lib/edgetriage/runtimes:/opt/runtimes
USER 10001:10001
CMD ["worker", "--queue", "reruns"]

FROM base AS slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/edgetriage /opt/edgetriage
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s CMD ["python", "-c", \
    "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
