# One image for the web servers, the worker, beat and the `frenetic` command.
FROM python:3.11-slim-bookworm AS build

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv /opt/frenetic \
    && /opt/frenetic/bin/pip install --no-deps --require-hashes --only-binary :all: \
        -r requirements/run.txt
COPY . .
RUN /opt/frenetic/bin/pip install --no-deps --no-build-isolation .


FROM python:3.11-slim-bookworm

# curl is for the health check.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home frenetic
COPY --from=build /opt/frenetic /opt/frenetic

ENV PATH=/opt/frenetic/bin:$PATH PYTHONUNBUFFERED=1 FRENETIC_PRODUCTION=1
USER 10001
WORKDIR /home/frenetic
EXPOSE 8000
CMD ["frenetic", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-migrate"]
